#include "core/value/scale.h"

#include <stdbool.h>
#include <string.h>

enum { FIVES_IN_LIMB = 13 };

const uint64_t ggrt_powers_of_five[GGRT_MOST_FIVES + 1] = {1,
                                                           5,
                                                           25,
                                                           125,
                                                           625,
                                                           3125,
                                                           15625,
                                                           78125,
                                                           390625,
                                                           1953125,
                                                           9765625,
                                                           48828125,
                                                           244140625,
                                                           1220703125,
                                                           6103515625,
                                                           30517578125,
                                                           152587890625,
                                                           762939453125,
                                                           3814697265625,
                                                           19073486328125,
                                                           95367431640625,
                                                           476837158203125,
                                                           2384185791015625,
                                                           11920928955078125,
                                                           59604644775390625,
                                                           298023223876953125,
                                                           1490116119384765625,
                                                           7450580596923828125};

void ggrt_big_set(ggrt_big *big, uint64_t number) {
    for (big->count = 0; number; number >>= 32) big->limbs[big->count++] = (uint32_t)number;
}

void ggrt_big_multiply_add(ggrt_big *big, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (int i = 0; i < big->count; i++, carry >>= 32) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
    }
    if (carry) big->limbs[big->count++] = (uint32_t)carry;
}

/* Returns whether there was a remainder. */
static bool divide_big(ggrt_big *big, uint32_t divisor) {
    uint64_t rest = 0;
    for (int i = big->count - 1; i >= 0; i--) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / divisor);
        rest %= divisor;
    }
    if (big->count && !big->limbs[big->count - 1]) big->count--;
    return rest != 0;
}

static uint32_t limb_of_fives(int fives) {
    return (uint32_t)ggrt_powers_of_five[fives < FIVES_IN_LIMB ? fives : (int)FIVES_IN_LIMB];
}

uint64_t ggrt_big_scale(ggrt_big *big, int twos, int fives) {
    int limbs = ggrt_floor_shift(twos, 5);
    ggrt_big_multiply_add(big, (uint32_t)1 << (twos - 32 * limbs), 0);
    for (int left = fives; left > 0; left -= FIVES_IN_LIMB)
        ggrt_big_multiply_add(big, limb_of_fives(left), 0);
    if (limbs > 0) {
        memmove(big->limbs + limbs, big->limbs, (size_t)big->count * sizeof *big->limbs);
        memset(big->limbs, 0, (size_t)limbs * sizeof *big->limbs);
        big->count += limbs;
    }

    bool cut = false;
    for (int left = -fives; left > 0; left -= FIVES_IN_LIMB)
        cut |= divide_big(big, limb_of_fives(left));
    uint64_t result = 0;
    for (int i = big->count - 1; i >= 0; i--) {
        if (i >= -limbs)
            result = result << 32 | big->limbs[i];
        else
            cut |= big->limbs[i] != 0;
    }
    return result | cut;
}
