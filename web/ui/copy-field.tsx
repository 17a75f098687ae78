import { Button, Group, Textarea } from '@mantine/core';
import { IconCopy } from '@tabler/icons-react';
import { type ReactNode, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { toast } from './toast.ts';

export function CopyField({ label, value }: { label: string; value: string }): ReactNode {
  const { t } = useTranslation();
  const field = useRef<HTMLTextAreaElement>(null);
  // The newer clipboard API is missing over plain HTTP, which is how many intranets serve.
  function copy(): void {
    field.current?.select();
    if (document.execCommand('copy')) toast(t('copied'));
  }
  return (
    <Group gap="xs" align="flex-end">
      <Textarea
        ref={field}
        label={label}
        value={value}
        readOnly
        autosize
        flex="1 1 16rem"
        styles={{ input: { wordBreak: 'break-all' } }}
      />
      <Button variant="default" leftSection={<IconCopy size={18} aria-hidden />} onClick={copy}>
        {t('copy')}
      </Button>
    </Group>
  );
}
