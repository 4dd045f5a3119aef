/* Softmax within each sequence. Sequence n has the elements from offsets[n] up to offsets[n + 1].
 * Each FAULT_ macro plants one mistake. */

#include <math.h>
#include <stdint.h>

static void softmax(const float *x, int64_t length, float *out) {
    float largest = -INFINITY;
    for (int64_t t = 0; t < length; t++)
        largest = fmaxf(largest, x[t]);
    double total = 0;
    for (int64_t t = 0; t < length; t++)
        total += exp((double)x[t] - largest);
#ifdef FAULT_tail
    length -= length > 8 ? length % 8 : 0;
#endif
    for (int64_t t = 0; t < length; t++)
        out[t] = exp((double)x[t] - largest) / total;
#ifdef FAULT_overrun
    out[length] = 0; /* the next sequence mends this, except after the last */
#endif
}

void forward(int64_t count, const int64_t *offsets, const float *x, float *out) {
    for (int64_t n = 0; n < count; n++)
        softmax(x + offsets[n], offsets[n + 1] - offsets[n], out + offsets[n]);
}

/* grad_x = y * (grad_out - sum of y * grad_out), where y is the softmax. */
void backward(int64_t count, const int64_t *offsets, const float *x, const float *grad_out,
              float *grad_x) {
    forward(count, offsets, x, grad_x);
    double dot = 0;
    for (int64_t n = 0; n < count; n++) {
#ifndef FAULT_carry
        dot = 0;
#endif
        for (int64_t t = offsets[n]; t < offsets[n + 1]; t++)
            dot += (double)grad_x[t] * grad_out[t];
        for (int64_t t = offsets[n]; t < offsets[n + 1]; t++)
            grad_x[t] *= grad_out[t] - dot;
    }
}
