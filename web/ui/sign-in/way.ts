import type { ReactNode } from 'react';

/** What the sign-in panel gives the form of each way in. */
export interface WayProps {
  kiosk: boolean;
  /** The box for a shared computer, to stand above the button. */
  footer: ReactNode;
  /** Takes the new session's token. */
  finish: (token: string) => Promise<void>;
}
