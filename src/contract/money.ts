/** How many digits of an amount in minor units stand after the point: 2 for RUB, 0 for JPY. */
export function minorDigits(currency: string): number {
  return new Intl.NumberFormat('en', { style: 'currency', currency }).resolvedOptions().maximumFractionDigits!;
}

/** `4 800 ₽`, with a fraction only when there is one. */
export function formatMoney(amountMinor: number, currency: string, locale: string): string {
  const style = {
    style: 'currency',
    currency,
    currencyDisplay: 'narrowSymbol',
    trailingZeroDisplay: 'stripIfInteger',
  } as const;
  return new Intl.NumberFormat(locale, style).format(amountMinor / 10 ** minorDigits(currency));
}
