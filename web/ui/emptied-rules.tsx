import { Alert, Anchor, List, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { EmptiedRule } from '../../src/contract/imports.ts';
import { Link } from './navigation.tsx';
import { Paged } from './paged.tsx';

export function EmptiedRules({ rules = [] }: { rules?: EmptiedRule[] }): ReactNode {
  const { t } = useTranslation('imports');
  if (rules.length === 0) return null;
  return (
    <Alert color="yellow" icon={<IconAlertTriangle aria-hidden />} title={t('rules.title')}>
      <Paged items={rules} size={10}>
        {(page) => (
          <List size="sm">
            {page.map(({ event, level, name, places, nobody }, at) => (
              <List.Item key={at}>
                {t(`rules.${level}`, { event, name })}
                {nobody && ` ${t('rules.nobody')}`}
                {places.length > 0 && ` ${t('rules.places', { places: places.join('; ') })}`}
              </List.Item>
            ))}
          </List>
        )}
      </Paged>
      <Text size="sm" mt="xs">
        {t('rules.hint')}{' '}
        <Anchor component={Link} to="/staff/departments" target="_blank" size="sm" underline="always">
          {t('rules.open')}
        </Anchor>
      </Text>
    </Alert>
  );
}
