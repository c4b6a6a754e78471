// For kernels that run in either precision: a Real is an f32, or with WIDE a pair of them.
import package::linalg::wide::{Wide, wideAdd, wideDiv, wideMul, wideMulAdd};

@if(WIDE) alias Real = Wide;
@if(WIDE) fn real(x: f32) -> Real { return Wide(x, 0); }
@if(WIDE) fn narrowed(x: Real) -> f32 { return x[0]; }
@if(WIDE) fn widened(x: Real) -> Wide { return x; }
@if(WIDE) fn fromWide(x: Wide) -> Real { return x; }
@if(WIDE) fn add(a: Real, b: Real) -> Real { return wideAdd(a, b); }
@if(WIDE) fn mul(a: Real, b: Real) -> Real { return wideMul(a, b); }
@if(WIDE) fn mulAdd(a: Real, b: Real, c: Real) -> Real { return wideMulAdd(a, b, c); }
@if(WIDE) fn div(a: Real, b: Real) -> Real { return wideDiv(a, b); }

@if(!WIDE) alias Real = f32;
@if(!WIDE) fn real(x: f32) -> Real { return x; }
@if(!WIDE) fn narrowed(x: Real) -> f32 { return x; }
@if(!WIDE) fn widened(x: Real) -> Wide { return Wide(x, 0); }
@if(!WIDE) fn fromWide(x: Wide) -> Real { return x[0]; }
@if(!WIDE) fn add(a: Real, b: Real) -> Real { return a + b; }
@if(!WIDE) fn mul(a: Real, b: Real) -> Real { return a * b; }
@if(!WIDE) fn mulAdd(a: Real, b: Real, c: Real) -> Real { return a * b + c; }
@if(!WIDE) fn div(a: Real, b: Real) -> Real { return a / b; }
