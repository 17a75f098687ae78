import { Button, Group, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useMe } from '../../ui/session.ts';
import { toast } from '../../ui/toast.ts';
import { ZonedInput } from '../../ui/zoned-input.tsx';
import { type TaskStep, type Task, useStep } from './desk-data.ts';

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

  const button = (label: string, taken: TaskStep, disabled = false): ReactNode => (
    <Button variant="default" h={44} px="xs" disabled={disabled || step.isPending} onClick={() => step.mutate(taken)}>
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
      {button('addRemark', ['note', { text }], !text.trim())}
      {mayAct && (
        <>
          <Text fw={600} size="sm" mt="xs">
            {t('keepOpen')}
          </Text>
          <SimpleGrid cols={2} spacing="xs">
            {button('noAnswer', ['call', { result: 'no_answer', text }])}
            {button('reached', ['call', { result: 'reached', text }])}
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
            {button('callBack', ['call', { result: 'reached', callBackAt: callBackAt!, text }], !callBackAt)}
          </Group>
          <Text fw={600} size="sm" mt="xs">
            {t('closeTask')}
          </Text>
          <SimpleGrid cols={aboutHold ? 2 : 1} spacing="xs">
            {aboutHold && button('outcomes.declined', ['close', { outcome: 'declined', text }])}
            {aboutHold && button('outcomes.says_paid', ['close', { outcome: 'says_paid', text }])}
            {button(CLOSING_WORDS[task.kind] ?? 'otherReason', ['close', { outcome: 'other', text }])}
          </SimpleGrid>
        </>
      )}
    </Stack>
  );
}
