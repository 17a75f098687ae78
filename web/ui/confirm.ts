import type { ReactNode } from 'react';

export interface Confirmation {
  title: string;
  message?: ReactNode;
  /** The verb on the button that goes ahead. */
  action: string;
  /** The other button, where "Cancel" would be ambiguous. */
  keep?: string;
  danger?: boolean;
}

/** Asks in a dialog: `if (await confirm({ title, action, danger: true })) ...`. */
export async function confirm(confirmation: Confirmation): Promise<boolean> {
  const { ask } = await import('./confirm-dialog.tsx');
  return ask(confirmation);
}
