import { Button, Group, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../ui/session.ts';
import { toast } from '../../ui/toast.ts';
import { ZonedInput } from '../../ui/zoned-input.tsx';
import { type Step, type Task, useStep } from './desk-data.ts';

const CLOSING_WORDS: Partial<Record<Task['kind'], string>> = { CALL: 'told', PAYMENT: 'sorted', RECEIPT: 'issued' };

/** Each result takes one tap, and carries the note if one is typed. */
export function CallResultForm({ task, onDone }: { task: Task; onDone: () => void }): ReactNode {
  const { t } = useTranslation('desk');
  const me = useMe();
  const [text, setText] = useState('');
  const [callBackAt, setCallBackAt] = useState<string | null>(null);
  const step = useStep(task.id, (_task, [verb]) => {
    setText('');
    toast(t('saved'));
    if (verb !== 'note') onDone();
  });
  const mayAct = task.state === 'open' && (!task.owner || task.owner.id === me?.id);
  const aboutHold = task.kind === 'HOLD' || task.kind === 'HOLD_EXPIRED';

  const button = (label: string, [verb, body]: Step, disabled = false): ReactNode => (
    <Button
      variant="default"
      h={44}
      px="xs"
      disabled={disabled || step.isPending}
      onClick={() => step.mutate([verb, { ...body, text }])}
    >
      {t(label)}
    </Button>
  );

  return (
    <Stack gap="xs">
      <Textarea
        label={t('remark')}
        autosize
        minRows={2}
        maxLength={2000}
        value={text}
        onChange={({ currentTarget }) => setText(currentTarget.value)}
      />
      {button('addRemark', ['note'], !text.trim())}
      {mayAct && (
        <>
          <Text fw={600} size="sm" mt="xs">
            {t('keepOpen')}
          </Text>
          <SimpleGrid cols={2} spacing="xs">
            {button('noAnswer', ['call', { result: 'no_answer' }])}
            {button('reached', ['call', { result: 'reached' }])}
          </SimpleGrid>
          <Group gap="xs" align="flex-start" wrap="nowrap">
            <ZonedInput
              flex={1}
              miw={0}
              size="md"
              aria-label={t('callBackTime')}
              zone={task.timeZone}
              value={callBackAt}
              onChange={setCallBackAt}
            />
            {button('callBack', ['call', { result: 'reached', callBackAt }], !callBackAt)}
          </Group>
          <Text fw={600} size="sm" mt="xs">
            {t('closeTask')}
          </Text>
          <SimpleGrid cols={aboutHold ? 2 : 1} spacing="xs">
            {aboutHold && button('outcomes.declined', ['close', { outcome: 'declined' }])}
            {aboutHold && button('outcomes.says_paid', ['close', { outcome: 'says_paid' }])}
            {button(CLOSING_WORDS[task.kind] ?? 'otherReason', ['close', { outcome: 'other' }])}
          </SimpleGrid>
        </>
      )}
    </Stack>
  );
}
