export type Tone = 'success' | 'error';

/** A passing message. Its code is fetched on first use, to keep the visitor's page light. */
export function toast(message: string, tone: Tone = 'success'): void {
  void import('./toaster.tsx').then(({ showToast }) => showToast(message, tone));
}
