import { Alert, Spoiler, Stack, Text } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { LeftOut } from '../../../src/contract/file-layout.ts';

export function LeftOutNote({ sheets, columns, rows, rowCount }: LeftOut): ReactNode {
  const { t } = useTranslation('reading');
  const sheetNames = sheets.map(({ name, reason }) => t(`leftOut.sheet.${reason}`, { name }));
  return (
    <Alert
      color={sheets.length + columns.length > 0 ? 'yellow' : 'gray'}
      icon={<IconInfoCircle aria-hidden />}
      title={t('leftOut.title')}
      mt="md"
    >
      <Spoiler maxHeight={150} showLabel={t('showAll')} hideLabel={t('showFewer')}>
        <Stack gap={2}>
          {sheets.length > 0 && <Text size="sm">{t('leftOut.sheets', { names: sheetNames.join(', ') })}</Text>}
          {columns.length > 0 && <Text size="sm">{t('leftOut.columns', { names: columns.join(', ') })}</Text>}
          {rows.map(({ sheet, row, reason, text }) => (
            <Text key={`${sheet} ${row}`} size="sm">
              {t(sheet ? 'leftOut.rowOfSheet' : 'leftOut.row', { sheet, row, text, why: t(`leftOut.why.${reason}`) })}
            </Text>
          ))}
          {rowCount > rows.length && <Text size="sm">{t('leftOut.moreRows', { count: rowCount - rows.length })}</Text>}
        </Stack>
      </Spoiler>
    </Alert>
  );
}
