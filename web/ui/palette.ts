import { darken, lighten, luminance, type MantineColorsTuple } from '@mantine/core';

/** White on shade 6 has a contrast of 5.6, and shade 4 on the dark page over 6, whatever the hue. */
const LUMINANCES = [0.93, 0.83, 0.7, 0.56, 0.43, 0.27, 0.135, 0.1, 0.07, 0.045];

/** Ten shades of a colour at fixed luminances, so that even an installation's own yellow stays readable. */
export function shadesOf(colour: string): MantineColorsTuple {
  return LUMINANCES.map((target) => atLuminance(colour, target)) as unknown as MantineColorsTuple;
}

function atLuminance(colour: string, target: number): string {
  const mixed = (amount: number): string => (amount < 0 ? darken(colour, -amount) : lighten(colour, amount));
  let [low, high] = [-1, 1];
  while (high - low > 0.002) {
    const middle = (low + high) / 2;
    if (luminance(mixed(middle)) < target) low = middle;
    else high = middle;
  }
  return mixed(low);
}
