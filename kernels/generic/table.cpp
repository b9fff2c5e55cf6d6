#include "kernels/generic/set.hpp"

namespace lightsout::kernels::LIGHTSOUT_SET {

const Table kTable = {
    .vector_bytes = LIGHTSOUT_VECTOR_BYTES,
    .add = add,
    .count_ones = count_ones,
    .first_near = first_near,
    .first_near_in_runs = first_near_in_runs,
    .sum_lines = sum_lines,
    .chase_row = chase_row,
    .move_states = move_states,
    .walsh_block = walsh_block,
    .hash_keys = hash_keys,
    .sift = sift,
    .transpose_strip = transpose_strip,
    .find_pivots = find_pivots,
    .multiply_add = multiply_add,
    .add_multiple = add_multiple,
    .square = square,
    .reduce = reduce,
    .map_pair = map_pair,
    .euclid_steps = euclid_steps,
    .evaluate = evaluate,
    .interpolate = interpolate,
    .add_field_products = add_field_products,
};

}  // namespace lightsout::kernels::LIGHTSOUT_SET
