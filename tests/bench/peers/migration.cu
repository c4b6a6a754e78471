// Bird migration as a plain CUDA kernel: a thread a bird, an hour a turn, a field an array.
// It has the default model and keeps the same results. It prints the median time in milliseconds.
// Usage: migration INPUT OUTPUT [untallied]
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr float RADIAN = 0.017453292519943295f, AIRSPEED = 10.5f, DEGREES = 3600 / (6371000 * RADIAN);
enum { GROUNDED, NIGHT = 2, EXTENSION, SEEKING, ARRIVED, DEAD, LEFT };
enum { U, V, U10, V10, RAIN, PRESSURE };
enum { SEA, LAND };

struct Lattice { float west, south, perDegree; int columns, rows; };
struct Setting {
  int birds, hours, frames, fields;
  float hoursPerFrame;
  Lattice weather, surface, density;
  float west, south, east, north, heading, goalLatitude;
};
struct Bird {
  float x, y, state, flights, flightHours, stopoverHours, departed, ended, crossings, waterHours, kilometres, waits;
};
struct Arrays {
  const float* fields;
  const float4* sun;
  const unsigned char* surfaces;
  unsigned *passage, *stopover, *flying;
  Bird* birds;
};

__device__ float4 uniforms(unsigned bird, unsigned counter, unsigned purpose) {
  unsigned v[4] = {bird, counter, 1, purpose};
  for (int i = 0; i < 4; i++) v[i] = v[i] * 1664525u + 1013904223u;
  v[0] += v[1] * v[3], v[1] += v[2] * v[0], v[2] += v[0] * v[1], v[3] += v[1] * v[2];
  for (int i = 0; i < 4; i++) v[i] ^= v[i] >> 16;
  v[0] += v[1] * v[3], v[1] += v[2] * v[0], v[2] += v[0] * v[1], v[3] += v[1] * v[2];
  auto unit = [](unsigned word) { return ((word >> 9) + 0.5f) / 8388608; };
  return {unit(v[0]), unit(v[1]), unit(v[2]), unit(v[3])};
}

__device__ float2 drawHeading(const Setting& s, unsigned bird, int hour) {
  float4 u = uniforms(bird, hour, 0);
  float angle = (s.heading + 10 * sqrtf(-2 * logf(u.x)) * cosf((360 * u.y - 180) * RADIAN)) * RADIAN;
  return {sinf(angle), cosf(angle)};
}

__device__ int cellOf(const Lattice& l, float x, float y) {
  int column = min(max(int((x - l.west) * l.perDegree), 0), l.columns - 1);
  return min(max(int((y - l.south) * l.perDegree), 0), l.rows - 1) * l.columns + column;
}

__device__ bool isInside(const Lattice& l, float x, float y) {
  float column = (x - l.west) * l.perDegree, row = (y - l.south) * l.perDegree;
  return column >= 0 && row >= 0 && column <= l.columns - 1 && row <= l.rows - 1;
}

__device__ float sample(const Setting& s, const Arrays& a, int field, float x, float y, float hour) {
  const Lattice& l = s.weather;
  float column = (x - l.west) * l.perDegree, row = (y - l.south) * l.perDegree, time = hour / s.hoursPerFrame;
  int i = min(int(column), l.columns - 2), j = min(int(row), l.rows - 2), k = min(int(time), s.frames - 2);
  float east = column - i, north = row - j, later = time - k;
  const float* p = a.fields + ((field * s.frames + k) * l.rows + j) * l.columns + i;
  auto bilinear = [&](const float* q) {
    float below = __ldg(q) + east * (__ldg(q + 1) - __ldg(q));
    float above = __ldg(q + l.columns) + east * (__ldg(q + l.columns + 1) - __ldg(q + l.columns));
    return below + north * (above - below);
  };
  float sooner = bilinear(p);
  return sooner + later * (bilinear(p + l.rows * l.columns) - sooner);
}

__device__ bool isDark(const Arrays& a, float x, float y, int hour) {
  float4 sun = __ldg(a.sun + hour + 1);
  return sinf(y * RADIAN) * sun.y + cosf(y * RADIAN) * sun.z * cosf((x - sun.x) * RADIAN) < -0.0145381f;
}

template <bool ALL_FIELDS>
__device__ bool departs(const Setting& s, const Arrays& a, float x, float y, int hour, float2 h) {
  float u = sample(s, a, ALL_FIELDS ? U10 : U, x, y, hour), v = sample(s, a, ALL_FIELDS ? V10 : V, x, y, hour);
  float tail = u * h.x + v * h.y, du = AIRSPEED * h.x - u, dv = AIRSPEED * h.y - v;
  float profit = tail <= AIRSPEED ? AIRSPEED - sqrtf(du * du + dv * dv) : tail - fabsf(u * h.y - v * h.x);
  if (profit < -10) return false;
  if (!ALL_FIELDS) return true;
  if (sample(s, a, RAIN, x, y, hour) >= 2) return false;
  float now = sample(s, a, PRESSURE, x, y, hour), sum = 0;
  if (now >= 1009) return true;
  int n = min(hour, 6);
  for (int ago = 1; ago <= n; ago++) sum += (0.5f * n - ago) * (sample(s, a, PRESSURE, x, y, hour - ago) - now);
  return 12 * sum / max(1, n * (n + 1) * (n + 2)) > -1;
}

template <bool ALL_FIELDS, bool TALLIES>
__global__ void migrate(Setting s, Arrays a) {
  unsigned number = blockIdx.x * blockDim.x + threadIdx.x;
  if (number >= s.birds) return;
  Bird b = {};
  for (unsigned attempt = 1;; attempt++) {
    float4 u = uniforms(number, attempt, 1);
    b.x = s.west + u.x * (s.east - s.west), b.y = s.south + u.y * (s.north - s.south);
    if (u.z * cosf(s.south * RADIAN) < cosf(b.y * RADIAN) && a.surfaces[cellOf(s.surface, b.x, b.y)] == LAND) break;
  }
  float phase = ((number * 2654435769u) >> 16) / 65536.0f;
  float2 heading;
  int state = GROUNDED, since = 0, over = LAND, hour = 0;
  bool wasDark = isDark(a, b.x, b.y, -1), hasLanded = false;
  for (; hour < s.hours && state < ARRIVED; hour++) {
    if (state == GROUNDED) {
      bool dark = isDark(a, b.x, b.y, hour), isSunset = dark && !wasDark && !hasLanded;
      wasDark = dark, hasLanded = false;
      if (!isSunset) continue;
      heading = drawHeading(s, number, hour);
      if (!departs<ALL_FIELDS>(s, a, b.x, b.y, hour, heading)) {
        b.waits++;
        continue;
      }
      if (b.flights++ == 0) b.departed = hour;
      else {
        b.stopoverHours += hour - since;
        if (TALLIES) atomicAdd(a.stopover + cellOf(s.density, b.x, b.y), hour - since);
      }
      if (TALLIES) atomicAdd(a.flying + hour, 1);
      state = NIGHT, since = hour;
    }
    float2 h = state == SEEKING && over == SEA ? float2{-1, 0} : heading;
    float u = AIRSPEED * h.x + sample(s, a, U, b.x, b.y, hour), v = AIRSPEED * h.y + sample(s, a, V, b.x, b.y, hour);
    float x = b.x + 0.5f * DEGREES * u / cosf(b.y * RADIAN), y = b.y + 0.5f * DEGREES * v;
    int end = hour;
    if (!isInside(s.weather, x, y)) state = LEFT;
    else {
      u = AIRSPEED * h.x + sample(s, a, U, x, y, hour + 0.5f), v = AIRSPEED * h.y + sample(s, a, V, x, y, hour + 0.5f);
      float dx = DEGREES * u / cosf(y * RADIAN), dy = DEGREES * v;
      if (TALLIES) atomicAdd(a.passage + cellOf(s.density, b.x + phase * dx, b.y + phase * dy), 1);
      b.x += dx, b.y += dy, b.flightHours++, b.kilometres += 3.6f * sqrtf(u * u + v * v);
      int flown = ++end - since;
      if (!isInside(s.weather, b.x, b.y)) state = LEFT;
      else {
        int below = a.surfaces[cellOf(s.surface, b.x, b.y)];
        b.waterHours += below != LAND, b.crossings += below == LAND && over != LAND, over = below;
        if (below == LAND) {
          if (flown == 6 || flown >= 10 || (ALL_FIELDS && state == NIGHT && sample(s, a, RAIN, b.x, b.y, end) >= 2))
            state = b.y < s.goalLatitude ? ARRIVED : GROUNDED;
        } else if (flown >= 72) state = DEAD;
        else if (flown >= 10) state = SEEKING;
        else if (flown == 6) state = EXTENSION, heading = drawHeading(s, number, end);
      }
    }
    if (state == GROUNDED || state >= ARRIVED) {
      if (TALLIES) atomicSub(a.flying + end, 1);
      since = end, hasLanded = true;
    }
  }
  if (state == GROUNDED && b.flights > 0) {
    b.stopoverHours += s.hours - since;
    if (TALLIES) atomicAdd(a.stopover + cellOf(s.density, b.x, b.y), s.hours - since);
  }
  b.state = state, b.ended = since;
  a.birds[number] = b;
}

template <class T>
T* upload(FILE* file, size_t count) {
  std::vector<T> values(count);
  if (fread(values.data(), sizeof(T), count, file) != count) exit(1);
  T* onCard;
  cudaMalloc(&onCard, count * sizeof(T));
  cudaMemcpy(onCard, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  return onCard;
}

int main(int count, char** words) {
  FILE* input = fopen(words[1], "rb");
  Setting s;
  if (fread(&s, sizeof s, 1, input) != 1) return 1;
  Arrays a;
  a.fields = upload<float>(input, size_t(s.fields) * s.frames * s.weather.rows * s.weather.columns);
  a.sun = upload<float4>(input, s.hours + 2);
  a.surfaces = upload<unsigned char>(input, s.surface.rows * s.surface.columns);
  size_t cells = s.density.rows * s.density.columns, tallyBytes = 4 * (2 * cells + s.hours + 1);
  cudaMalloc(&a.passage, tallyBytes);
  a.stopover = a.passage + cells, a.flying = a.stopover + cells;
  cudaMalloc(&a.birds, s.birds * sizeof(Bird));

  bool all = s.fields == 6;
  auto kernel = count > 3 ? (all ? migrate<true, false> : migrate<false, false>)
                          : (all ? migrate<true, true> : migrate<false, true>);
  cudaEvent_t begin, end;
  cudaEventCreate(&begin), cudaEventCreate(&end);
  float best = 1e9;
  for (int threads : {32, 64, 128, 256, 512}) {
    std::vector<float> times(21);
    for (float& time : times) {
      cudaMemset(a.passage, 0, tallyBytes);
      cudaEventRecord(begin);
      kernel<<<(s.birds + threads - 1) / threads, threads>>>(s, a);
      cudaEventRecord(end), cudaEventSynchronize(end);
      cudaEventElapsedTime(&time, begin, end);
    }
    std::sort(times.begin(), times.end());
    best = std::min(best, times[times.size() / 2]);
  }
  std::vector<Bird> birds(s.birds);
  std::vector<unsigned> passage(cells);
  cudaMemcpy(birds.data(), a.birds, s.birds * sizeof(Bird), cudaMemcpyDeviceToHost);
  cudaMemcpy(passage.data(), a.passage, 4 * cells, cudaMemcpyDeviceToHost);
  if (cudaGetLastError() != cudaSuccess) return 1;
  FILE* output = fopen(words[2], "wb");
  fwrite(birds.data(), sizeof(Bird), s.birds, output), fwrite(passage.data(), 4, cells, output), fclose(output);
  printf("%f\n", best);
}
