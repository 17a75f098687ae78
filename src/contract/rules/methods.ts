/** The ways of paying that staff record themselves. */
export const HAND_METHODS = ['cash', 'terminal', 'transfer'] as const;

export function isByHand(method: string): boolean {
  return HAND_METHODS.some((one) => one === method);
}
