// An angle bracket with a rib and three holes, in mm. `size` sets the tetrahedra's edge.
SetFactory("OpenCASCADE");
DefineConstant[size = 1.9];
Box(1) = {0, 0, 0, 120, 80, 20};
Box(2) = {0, 0, 0, 20, 80, 100};
Wedge(3) = {0, 0, 0, 70, 60, 14};
Rotate {{1, 0, 0}, {0, 0, 0}, Pi / 2} { Volume{3}; }
Translate {20, 47, 20} { Volume{3}; }
BooleanUnion(4) = { Volume{1}; Delete; }{ Volume{2, 3}; Delete; };
Cylinder(5) = {90, 16, -1, 0, 0, 22, 8};
Cylinder(6) = {90, 64, -1, 0, 0, 22, 8};
Cylinder(7) = {-1, 16, 70, 22, 0, 0, 10};
BooleanDifference(8) = { Volume{4}; Delete; }{ Volume{5, 6, 7}; Delete; };
Physical Volume("BRACKET") = {8};
Mesh.MeshSizeMin = size;
Mesh.MeshSizeMax = size;
Mesh.ElementOrder = 2;
Mesh.Binary = 1;
