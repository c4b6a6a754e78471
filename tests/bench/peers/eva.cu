// Every-direction Variogram Analysis the way Osti's thesis (2016) arranges it on CUDA: a thread a
// cell, axes outside and lags inside, trigonometry in the loop, four rays an axis, per-radius arrays.
// The arithmetic follows docs/anisotropy.md, so that its results can be compared with ours.
//
// Usage: eva HEIGHTS.f32 COLUMNS ROWS RESULTS.f32     Prints the median kernel time in milliseconds.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int AXES = 36;
constexpr int RADII = 100;

#define CHECK(call)                                        \
  if (cudaError_t status = (call)) {                       \
    fprintf(stderr, "%s\n", cudaGetErrorString(status));   \
    return 1;                                              \
  }

__global__ void eva(const float *z, int columns, int rows, float *ratio, float *azimuth) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (column >= columns || row >= rows) return;
  int reach = min(RADII, min(min(column, columns - 1 - column), min(row, rows - 1 - row)));
  int cell = row * columns + column;
  float centre = z[cell];

  float least[RADII], across[RADII], strike[RADII];
  for (int r = 0; r < RADII; r++) least[r] = INFINITY;

  for (int axis = 0; axis < AXES; axis++) {
    float alongSum = 0, acrossSum = 0;
    for (int lag = 1; lag <= reach; lag++) {
      for (int ray = 0; ray < 4; ray++) {
        float angle = ((axis * 5 + ray * 90 + 180) % 360 - 180) * 0.017453293f;
        // The factor keeps halves rounding away from zero under fast-math's sine.
        int east = lrintf(lag * (sinf(angle) * 1.0000013f));
        int north = lrintf(lag * (cosf(angle) * 1.0000013f));
        float rise = z[cell - north * columns + east] - centre;
        (ray % 2 ? acrossSum : alongSum) += rise * rise;
      }
      float variance = alongSum / (2 * lag);
      if (variance < least[lag - 1]) {
        least[lag - 1] = variance;
        across[lag - 1] = acrossSum / (2 * lag);
        strike[lag - 1] = axis * 5.0f;
      }
    }
  }

  for (int r = 0; r < RADII; r++) {
    size_t at = (size_t)r * columns * rows + cell;
    ratio[at] = r < reach && least[r] > 0 ? across[r] / least[r] : NAN;
    azimuth[at] = r < reach ? strike[r] : NAN;
  }
}

int main(int, char **arguments) {
  int columns = atoi(arguments[2]), rows = atoi(arguments[3]);
  size_t cells = (size_t)columns * rows;
  std::vector<float> heights(cells), results(2 * RADII * cells);
  FILE *input = fopen(arguments[1], "rb");
  if (!input || fread(heights.data(), 4, cells, input) != cells) return 1;

  float *z, *output;
  CHECK(cudaMalloc(&z, 4 * cells));
  CHECK(cudaMalloc(&output, 4 * results.size()));
  CHECK(cudaMemcpy(z, heights.data(), 4 * cells, cudaMemcpyHostToDevice));

  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);
  // The peer gets the best of several block shapes.
  float best = INFINITY;
  for (dim3 block : {dim3(32, 4), dim3(32, 8), dim3(32, 16), dim3(32, 32), dim3(16, 16)}) {
    dim3 grid((columns + block.x - 1) / block.x, (rows + block.y - 1) / block.y);
    std::vector<float> times(15);
    for (float &time : times) {
      cudaEventRecord(start);
      eva<<<grid, block>>>(z, columns, rows, output, output + RADII * cells);
      CHECK(cudaGetLastError());
      cudaEventRecord(stop);
      CHECK(cudaEventSynchronize(stop));
      cudaEventElapsedTime(&time, start, stop);
    }
    std::sort(times.begin(), times.end());
    fprintf(stderr, "peer, blocks of %u x %u: %.2f ms\n", block.x, block.y, times[times.size() / 2]);
    best = std::min(best, times[times.size() / 2]);
  }

  CHECK(cudaMemcpy(results.data(), output, 4 * results.size(), cudaMemcpyDeviceToHost));
  FILE *file = fopen(arguments[4], "wb");
  if (!file || fwrite(results.data(), 4, results.size(), file) != results.size()) return 1;
  fclose(file);
  printf("%f\n", best);
}
