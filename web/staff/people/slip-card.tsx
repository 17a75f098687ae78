import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { Slip } from '../../../src/contract/people.ts';
import { QrCode } from '../../ui/qr-code.tsx';
import './slips.css';

/** The QR code carries the personal code after a #, which a browser sends to no server and no proxy logs. */
export function SlipCard({ slip, signInUrl }: { slip: Slip; signInUrl: string }): ReactNode {
  const { t } = useTranslation('people');
  return (
    <article className="slip keep-together">
      <div>
        <strong>{slip.name}</strong>
        <small>{[slip.personnelNumber, slip.department, slip.workplace].filter(Boolean).join(' · ')}</small>
        <code translate="no">{slip.code}</code>
        <small>{t('slips.instruction', { address: signInUrl.replace(/^https:\/\//, '') })}</small>
      </div>
      <QrCode value={`${signInUrl}#${slip.code}`} label={t('slips.qr')} size={96} />
    </article>
  );
}

/** While this is mounted, printing gives these slips and nothing else of the page. */
export function PrintedSlips({ children }: { children: ReactNode }): ReactNode {
  return createPortal(<div className="slips printed-slips print-only">{children}</div>, document.body);
}
