import type { ReactNode } from 'react';

export interface ConfirmOptions {
  title: string;
  message?: ReactNode;
  /** The verb on the button that goes ahead. */
  action: string;
  /** The other button, where "Cancel" would be ambiguous. */
  keep?: string;
  danger?: boolean;
}

/** Asks in a dialog: `if (await confirm({ title, action, danger: true })) ...`. */
export async function confirm(confirmation: ConfirmOptions): Promise<boolean> {
  const { ask } = await import('./confirm-dialog.tsx');
  return ask(confirmation);
}
