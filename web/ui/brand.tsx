import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { currentLanguage, LANGUAGE_NAMES } from './language.ts';
import { Link } from './navigation.tsx';
import { showProblem } from './problems.ts';
import { chooseLanguage, useInstallation } from './session.ts';

/** The installation's logo and name, leading home. */
export function Brand({ to }: { to: string }): ReactNode {
  const { name, logo } = useInstallation();
  return (
    <Link to={to} className="brand">
      {logo ? <img src={logo} alt="" /> : <Emblem />}
      <Text span inherit truncate>
        {name}
      </Text>
    </Link>
  );
}

function Emblem(): ReactNode {
  return (
    <svg viewBox="0 0 32 32" fill="#fff" aria-hidden>
      <rect width="32" height="32" rx="9" fill="var(--mantine-color-brand-6)" />
      <path d="M9 10h14M9 22h14" stroke="#fff" strokeWidth="4" strokeLinecap="round" opacity=".45" />
      <path d="M9 16h8m6 0h0" stroke="#fff" strokeWidth="4" strokeLinecap="round" />
    </svg>
  );
}

export function LanguageSwitch(): ReactNode {
  useTranslation();
  const other = currentLanguage() === 'ru' ? 'en' : 'ru';
  return (
    <Button
      variant="subtle"
      color="gray"
      px="xs"
      flex="none"
      lang={other}
      onClick={() => void chooseLanguage(other).catch(showProblem)}
    >
      {LANGUAGE_NAMES[other]}
    </Button>
  );
}
