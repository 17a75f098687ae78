import { Button, NativeSelect, SimpleGrid, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { sameResources } from '../../../../src/contract/rules/meetings.ts';
import { useMeetingText } from '../dates.ts';
import { picked, type Plan, resourceNames, type PlanSlot } from '../plan.tsx';
import { byKind, ResourceFields } from '../slot-fields.tsx';
import { ChangeDialog } from './change-dialog.tsx';

interface SubstituteDialogProps {
  plan: Plan;
  slot: PlanSlot;
  /** The index of the meeting to start with. */
  meeting: number;
  close: () => void;
}

/** Another specialist or room for one meeting of a course, or the usual ones again. */
export function SubstituteDialog({ plan, slot, meeting, close }: SubstituteDialogProps): ReactNode {
  const { t } = useTranslation('planning');
  const when = useMeetingText();
  const resourcesAt = (index: number): string[] => slot.meetings[index]?.resourceIds ?? slot.resourceIds;
  const opened = (at: number) => ({ at, ...byKind(plan, resourcesAt(at)) });
  const [{ at, ...staff }, setChoice] = useState(() => opened(meeting));
  const change = (changes: Partial<typeof staff>): void => setChoice((scope) => ({ ...scope, ...changes }));
  const chosen = [...staff.specialistIds, ...staff.roomIds];
  return (
    <ChangeDialog
      plan={plan}
      title={t('substitute.title')}
      action="edit"
      body={
        sameResources(chosen, resourcesAt(at)) ? undefined : { slots: picked([slot]), onlyMeeting: at + 1, ...staff }
      }
      verb={t('save')}
      done={t('saved')}
      close={close}
      aside={
        !sameResources(chosen, slot.resourceIds) && (
          <Button variant="light" onClick={() => change(byKind(plan, slot.resourceIds))}>
            {t('substitute.undo')}
          </Button>
        )
      }
    >
      <Text size="sm">
        {[plan.nameOf(slot.serviceId), resourceNames(plan, slot.resourceIds)].filter(Boolean).join(' · ')}
      </Text>
      <NativeSelect
        label={t('substitute.meeting')}
        data={slot.meetings.map((one, index) => ({
          value: String(index),
          label: [when(one), one.resourceIds && t('substitute.has')].filter(Boolean).join(' · '),
        }))}
        value={String(at)}
        onChange={({ currentTarget }) => setChoice(opened(Number(currentTarget.value)))}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <ResourceFields plan={plan} locationId={slot.locationId} value={staff} onChange={change} />
      </SimpleGrid>
    </ChangeDialog>
  );
}
