/** Each number is its value over the divisor, exactly. */
export interface PackedNumbers {
  values: Int8Array | Uint16Array | Int32Array | Float64Array;
  divisor: number;
}

/** As whole multiples of one over `divisor`, in the smallest type that holds them. Any other numbers stay as they are. */
export function packNumbers(numbers: Float64Array, divisor: number): PackedNumbers {
  const whole = new Int32Array(numbers.length);
  let least = 0;
  let most = 0;
  for (let at = 0; at < numbers.length; at++) {
    const number = numbers[at] ?? 0;
    // Math.round would take most of the time.
    const multiple = (number * divisor + (number < 0 ? -0.5 : 0.5)) | 0;
    if (multiple / divisor !== number) return { values: numbers, divisor: 1 };
    whole[at] = multiple;
    if (multiple < least) least = multiple;
    if (multiple > most) most = multiple;
  }
  if (least >= -(2 ** 7) && most < 2 ** 7) return { values: new Int8Array(whole), divisor };
  return { values: least >= 0 && most < 2 ** 16 ? new Uint16Array(whole) : whole, divisor };
}
