import { useTranslation } from 'react-i18next';
import { ENCRYPTION_FAULTS } from '../../src/contract/mail-faults.ts';

const BY_CODE: [RegExp, string][] = [
  [/^EAUTH| 530/, 'password'],
  [/^E(ENVELOPE|MESSAGE)/, 'sender'],
];

/** Why mail is not going out, and what to look at, as a sentence. */
export function useMailFault(): (error: string | null | undefined) => string {
  const { t } = useTranslation('messages');
  return (error) => {
    const named = Object.entries(ENCRYPTION_FAULTS).find(([, words]) => words === error)?.[0];
    const fault = named ?? BY_CODE.find(([sign]) => sign.test(error ?? ''))?.[1] ?? 'unreachable';
    return t(`faults.${fault}`, { error });
  };
}
