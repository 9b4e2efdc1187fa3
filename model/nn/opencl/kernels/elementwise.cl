// The ops that sum nothing, a work-item for each element of the result. They
// wait on memory, so one kernel with a branch that every work-item takes alike
// is as fast as a dozen, and builds sooner. The result may overwrite an operand.

// An activation's value and slope.
HELPER float2 activate(int activation, float x) {
  if (activation == GELU) {
    float cdf = 0.5f + 0.5f * erf(x * 0.70710678f);
    return (float2)(x * cdf, cdf + x * exp(-0.5f * x * x) * 0.39894228f);
  }
  if (activation == TANH) {
    float t = tanh(clamp(x, -20.0f, 20.0f));  // some drivers overflow beyond this
    return isnan(x) ? (float2)(x) : (float2)(t, 1.0f - t * t);
  }
  if (activation == SIGMOID || activation == SILU) {
    float s = 1.0f / (1.0f + exp(x < -80.0f ? 80.0f : -x));
    float slope = s * (1.0f - s);
    return activation == SIGMOID ? (float2)(s, slope) : (float2)(x * s, s + x * slope);
  }
  return x > 0.0f ? (float2)(x, 1.0f) : (float2)(0.0f);
}

// The element of a smaller matrix that meets element i of the result.
HELPER uint paired(uint i, uint length, uint cols, uint repeat, uint small) {
  return small == length ? i : (i / (cols * repeat) * cols + i % cols) % small;
}

// small is the length of a broadcast operand, and x_cols the width of x.
KERNEL elementwise(OUT(out), IN(x), IN(y), IN(z), int kind, int activation, int length, int cols, int x_cols,
                   int small, int repeat, int from, float factor, float offset, uint salt, uint below) {
  OPEN(out); OPEN(x); OPEN(y); OPEN(z);
  int i = GRID_X * GROUP + ITEM;
  if (i >= length) return;
  float result = 0.0f;
  if (kind == ADD || kind == MUL) {
    float other = y[paired(i, length, cols, repeat, small)];
    result = kind == ADD ? x[i] + factor * other : x[i] * other;
  } else if (kind == SPREAD) {
    result = factor * x[paired(i, length, cols, repeat, small)];
  } else if (kind == AFFINE) {
    result = factor * x[i] + offset;
  } else if (kind == ACTIVATE || kind == ACTIVATE_GRAD) {
    float2 f = activate(activation, x[i]);
    result = kind == ACTIVATE ? f.x : f.y * y[i];
  } else if (kind == GATE) {
    result = (x[i] < 0.0f ? 0.0f : x[i]) * y[i];
  } else if (kind == GATE_GRAD) {
    result = x[i] > 0.0f ? y[i] * z[i] : 0.0f;
  } else if (kind == DROPOUT) {
    result = x[i] * keep((uint4)((uint)i), drop_key(y[0], salt), below, factor).x;
  } else if (kind == COLUMNS) {
    int col = i % cols + from;
    if (col >= 0 && col < x_cols) result = x[i / cols * x_cols + col];
  } else if (kind == TRANSPOSE) {
    int row = i / cols;
    result = x[(row / x_cols * cols + i % cols) * x_cols + row % x_cols];
  }
  out[i] = result;  // any other kind clears
}

// The commonest of those ops, four elements at a time, which keeps enough loads in
// flight for a fast card's memory. Lengths and widths count fours.
KERNEL fours(OUT(out), IN(x), IN(y), IN(z), int kind, int length, int cols, int small, int repeat, float factor) {
  OPEN(out); OPEN(x); OPEN(y); OPEN(z);
  int i = GRID_X * GROUP + ITEM;
  if (i >= length) return;
  int j = paired(i, length, cols, repeat, small);
  float4 result = ((global const float4 *)x)[kind == SPREAD ? j : i], other = ((global const float4 *)y)[j];
  if (kind == ADD) result += factor * other;
  if (kind == MUL) result *= other;
  if (kind == SPREAD) result *= factor;
  if (kind == GATE) result = select(result, (float4)(0.0f), result < 0.0f) * other;
  if (kind == GATE_GRAD) result = select((float4)(0.0f), other * ((global const float4 *)z)[i], result > 0.0f);
  ((global float4 *)out)[i] = result;
}

// Both gradients of a gate, by fours.
KERNEL gate_grads(OUT(dx), OUT(dy), IN(x), IN(y), IN(dz), int length) {
  OPEN(dx); OPEN(dy); OPEN(x); OPEN(y); OPEN(dz);
  int i = GRID_X * GROUP + ITEM;
  if (i >= length) return;
  float4 gate = ((global const float4 *)x)[i], other = ((global const float4 *)y)[i], grad = ((global const float4 *)dz)[i];
  ((global float4 *)dx)[i] = select((float4)(0.0f), other * grad, gate > 0.0f);
  ((global float4 *)dy)[i] = select(gate, (float4)(0.0f), gate < 0.0f) * grad;
}
