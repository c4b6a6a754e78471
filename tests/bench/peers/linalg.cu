// cuSPARSE and cuBLAS on the benchmark's own systems. It prints milliseconds, and writes the solution.
//   linalg tridiagonal SYSTEMS LENGTH IN OUT    IN: the lower, main and upper diagonals, then b
//   linalg jacobi ORDER SWEEPS IN OUT           IN: [G c] row by row, for x <- G x + c
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cublas_v2.h>
#include <cusparse.h>
#include <functional>
#include <vector>

#define CHECK(call) \
  if (int status = (call)) fprintf(stderr, "%s gave %d\n", #call, status), exit(1)

static cudaStream_t stream;

static std::vector<float> readFloats(const char *path, size_t count) {
  std::vector<float> values(count);
  FILE *file = fopen(path, "rb");
  CHECK(!file || fread(values.data(), 4, count, file) != count);
  fclose(file);
  return values;
}

static float *upload(const float *values, size_t count) {
  float *onCard;
  CHECK(cudaMalloc(&onCard, 4 * count));
  CHECK(cudaMemcpy(onCard, values, 4 * count, cudaMemcpyHostToDevice));
  return onCard;
}

static void writeFloats(const char *path, const float *onCard, size_t count) {
  std::vector<float> values(count);
  CHECK(cudaStreamSynchronize(stream));
  CHECK(cudaMemcpy(values.data(), onCard, 4 * count, cudaMemcpyDeviceToHost));
  FILE *file = fopen(path, "wb");
  CHECK(!file || fwrite(values.data(), 4, count, file) != count);
  fclose(file);
}

// The median, over half a second, of runs that each launch the work `times` times back to back.
static float milliseconds(int times, std::function<void()> work) {
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  std::vector<float> runs;
  for (float spent = 0, elapsed; spent < 500 || runs.size() < 5; spent += elapsed) {
    CHECK(cudaEventRecord(start, stream));
    for (int time = 0; time < times; time++) work();
    CHECK(cudaEventRecord(stop, stream));
    CHECK(cudaEventSynchronize(stop));
    CHECK(cudaEventElapsedTime(&elapsed, start, stop));
    runs.push_back(elapsed / times);
  }
  std::sort(runs.begin(), runs.end());
  return runs[runs.size() / 2];
}

static float tridiagonal(int systems, int length, const char *in, const char *out) {
  size_t count = size_t(systems) * length, size;
  std::vector<float> values = readFloats(in, 4 * count);
  for (size_t first = 0; first < count; first += length)
    values[first] = values[2 * count + first + length - 1] = 0;
  float *dl = upload(values.data(), 4 * count), *d = dl + count, *du = d + count, *x = du + count;
  cusparseHandle_t handle;
  CHECK(cusparseCreate(&handle));
  CHECK(cusparseSetStream(handle, stream));
  CHECK(systems == 1 ? cusparseSgtsv2_nopivot_bufferSizeExt(handle, length, 1, dl, d, du, x, length, &size)
                     : cusparseSgtsv2StridedBatch_bufferSizeExt(handle, length, dl, d, du, x, systems, length, &size));
  void *scratch;
  CHECK(cudaMalloc(&scratch, size + 1));
  auto solve = [&] {
    CHECK(systems == 1 ? cusparseSgtsv2_nopivot(handle, length, 1, dl, d, du, x, length, scratch)
                       : cusparseSgtsv2StridedBatch(handle, length, dl, d, du, x, systems, length, scratch));
  };
  solve();
  writeFloats(out, x, count);
  return milliseconds(20, solve);
}

// One product a sweep, with c as a last column, in one graph, and with no convergence test at all.
// It gets the better of the two layouts of the matrix.
static float jacobi(int order, int sweeps, const char *in, const char *out) {
  size_t pitch = (order + 1 + 31) / 32 * 32;
  std::vector<float> given = readFloats(in, size_t(order) * (order + 1));
  cublasHandle_t handle;
  CHECK(cublasCreate(&handle));
  CHECK(cublasSetStream(handle, stream));
  float best = 1e30f, one = 1, zero = 0;
  for (bool byRows : {true, false}) {
    std::vector<float> laid(pitch * pitch), start(2 * pitch);
    for (size_t row = 0; row < order; row++)
      for (size_t column = 0; column <= order; column++)
        laid[byRows ? row * pitch + column : column * pitch + row] = given[row * (order + 1) + column];
    start[order] = start[pitch + order] = 1;
    float *matrix = upload(laid.data(), laid.size()), *x = upload(start.data(), start.size());
    auto sweep = [&](float *from, float *to) {
      CHECK(cublasSgemv(handle, byRows ? CUBLAS_OP_T : CUBLAS_OP_N, order + byRows, order + !byRows, &one,
                        matrix, pitch, from, 1, &zero, to, 1));
    };
    sweep(x, x + pitch);
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
    for (int k = 0; k < sweeps; k++) sweep(x + k % 2 * pitch, x + (k + 1) % 2 * pitch);
    CHECK(cudaStreamEndCapture(stream, &graph));
    CHECK(cudaGraphInstantiate(&ready, graph, 0));
    auto launch = [&] { CHECK(cudaGraphLaunch(ready, stream)); };
    launch();
    writeFloats(out, x + sweeps % 2 * pitch, order);
    best = std::min(best, milliseconds(1, launch));
  }
  return best;
}

int main(int, char **words) {
  CHECK(cudaStreamCreate(&stream));
  auto run = strcmp(words[1], "jacobi") ? tridiagonal : jacobi;
  printf("%g\n", run(atoi(words[2]), atoi(words[3]), words[4], words[5]));
}
