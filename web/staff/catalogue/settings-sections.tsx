import {
  Button,
  CloseButton,
  Group,
  NativeSelect,
  SimpleGrid,
  Stack,
  Switch,
  TagsInput,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { IconExternalLink } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { browserZone } from '../../ui/format.ts';
import { Link } from '../../ui/navigation.tsx';
import { useAll } from '../../ui/reads.ts';
import { ZonedInput } from '../../ui/zoned-input.tsx';
import { PersonPicker } from '../../ui/person-picker.tsx';
import { useStaffEvent } from '../../ui/staff-event.ts';
import { AddButton } from './add-button.tsx';
import { AudienceChoice, RadioChoice } from './choice.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { EligibilityFields } from './eligibility-fields.tsx';
import { DurationInput, LimitInput } from './inputs.tsx';
import type { SectionProps } from './settings-values.ts';
import { TeamSelect } from './team-select.tsx';

const PAIR = { base: 1, xs: 2 };

export function About({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  return (
    <>
      <TextInput label={t('name')} required maxLength={200} {...form.getInputProps('title')} />
      <Textarea
        label={t('description')}
        autosize
        minRows={3}
        maxRows={16}
        maxLength={10_000}
        {...form.getInputProps('description')}
      />
      <TeamSelect description={t('settings.teamHint')} {...form.getInputProps('teamId')} />
    </>
  );
}

export function Audience({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  const { id } = useStaffEvent();
  const [previewed, setPreviewed] = useState<string | null>(null);
  return (
    <>
      <AudienceChoice {...form.getInputProps('audience')} />
      <EligibilityFields eventId={id} {...form.getInputProps('eligibility')} />
      <Stack gap="xs">
        <PersonPicker
          eventId={id}
          anyMember
          label={t('settings.preview')}
          description={t('settings.previewHint')}
          value={previewed}
          onChange={setPreviewed}
        />
        {previewed && (
          <Button
            component={Link}
            to={`/e/${id}?asPersonId=${previewed}`}
            target="_blank"
            w="fit-content"
            variant="default"
            rightSection={<IconExternalLink size={16} aria-hidden />}
          >
            {t('settings.previewOpen')}
          </Button>
        )}
      </Stack>
    </>
  );
}

export function Families({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  const { attendees, maxPerFamily, limitPeriod } = form.values;
  return (
    <>
      <RadioChoice name="attendees" options={['self', 'family', 'dependants']} {...form.getInputProps('attendees')} />
      {/* A limit that is set binds whoever is booked, so it stays in sight. */}
      {(attendees !== 'self' || maxPerFamily !== null || form.isDirty('maxPerFamily')) && (
        <LimitInput
          label={t(`maxPerFamily.${limitPeriod}`)}
          description={t('maxPerFamily.hint')}
          empty={t('noLimit')}
          {...form.getInputProps('maxPerFamily')}
        />
      )}
    </>
  );
}

export function Rules({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  const zones =
    useAll('/events/{id}/locations', { id: useStaffEvent().id }).data?.map(({ timeZone }) => timeZone) ?? [];
  const share = (zone: string) => zones.filter((other) => other === zone).length;
  const zone = zones.includes(browserZone)
    ? browserZone
    : ([...new Set(zones)].sort((a, b) => share(b) - share(a))[0] ?? browserZone);
  return (
    <>
      <SimpleGrid cols={PAIR}>
        <ZonedInput label={t('settings.opensAt')} zone={zone} {...form.getInputProps('opensAt')} />
        <ZonedInput label={t('settings.closesAt')} zone={zone} {...form.getInputProps('closesAt')} />
      </SimpleGrid>
      <DurationInput
        label={t('settings.opensBefore')}
        description={t('settings.opensBeforeHint')}
        empty={t('noLimit')}
        unit="days"
        {...form.getInputProps('opensBefore')}
      />
      <DurationInput
        label={t('settings.cancelCutoff')}
        description={t('settings.cancelCutoffHint')}
        empty={t('settings.untilStart')}
        {...form.getInputProps('cancelCutoff')}
      />
      <SimpleGrid cols={PAIR}>
        <LimitInput label={t('maxPerPerson.event')} empty={t('noLimit')} {...form.getInputProps('maxPerPerson')} />
        <NativeSelect
          label={t('settings.limitPeriod')}
          data={['event', 'week'].map((value) => ({ value, label: t(`settings.per.${value}`) }))}
          {...form.getInputProps('limitPeriod')}
        />
      </SimpleGrid>
    </>
  );
}

export function Waitlist({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  const { mode } = form.values.waitlist;
  return (
    <>
      <RadioChoice
        name="waitlistMode"
        options={['assign', 'offer', 'notify']}
        {...form.getInputProps('waitlist.mode')}
      />
      {mode === 'assign' && (
        <DurationInput
          label={t('settings.minNotice')}
          description={t('settings.minNoticeHint')}
          {...form.getInputProps('waitlist.minNotice')}
        />
      )}
      {mode !== 'notify' && (
        <DurationInput label={t('settings.offerFor')} {...form.getInputProps('waitlist.offerFor')} />
      )}
    </>
  );
}

const MAX_REMINDERS = 5;

export function Reminders({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  const { reminders } = form.values;
  return (
    <>
      {reminders.length === 0 && (
        <Text size="sm" c="dimmed">
          {t('settings.noReminders')}
        </Text>
      )}
      {reminders.map((_, at) => (
        <Group key={at} gap="xs" align="flex-end" wrap="nowrap">
          <DurationInput
            label={t('settings.reminder', { number: at + 1 })}
            {...form.getInputProps(`reminders.${at}`)}
          />
          <CloseButton
            size="lg"
            aria-label={t('settings.removeReminder', { number: at + 1 })}
            onClick={() => form.removeListItem('reminders', at)}
          />
        </Group>
      ))}
      {reminders.length < MAX_REMINDERS && (
        <AddButton variant="default" onClick={() => form.insertListItem('reminders', 'PT2H')}>
          {t('settings.addReminder')}
        </AddButton>
      )}
    </>
  );
}

export function Privacy({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  return (
    <>
      <Textarea
        label={t('settings.consent')}
        description={t('settings.consentHint')}
        autosize
        minRows={4}
        maxRows={16}
        maxLength={50_000}
        {...form.getInputProps('consentText')}
      />
      <Switch
        label={t('settings.sensitive')}
        description={t('settings.sensitiveHint')}
        {...form.getInputProps('sensitive', { type: 'checkbox' })}
      />
      <DurationInput
        label={t('settings.retention')}
        description={t('settings.retentionHint')}
        empty={t('settings.forever')}
        unit="days"
        {...form.getInputProps('retention')}
      />
    </>
  );
}

export function Holds({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  return (
    <SimpleGrid cols={PAIR}>
      <DurationInput label={t('settings.holdFor')} {...form.getInputProps('holdFor')} />
      <LimitInput label={t('settings.maxHoldsPerPhone')} {...form.getInputProps('maxHoldsPerPhone')} />
    </SimpleGrid>
  );
}

export function Widget({ form }: SectionProps): ReactNode {
  const { t } = useTranslation('catalogue');
  const { id, url } = useStaffEvent();
  const refused = Object.keys(form.errors).some((field) => field.startsWith('embedOrigins'));
  const withScheme = (site: string) => (site.includes('://') ? site : `https://${site}`);
  return (
    <>
      <TagsInput
        label={t('settings.origins')}
        description={t('settings.originsHint')}
        placeholder="https://example.com"
        splitChars={[',', ' ']}
        maxTags={20}
        error={refused && t('settings.originsWrong')}
        value={form.values.embedOrigins}
        onChange={(sites) => form.setFieldValue('embedOrigins', sites.map(withScheme))}
      />
      {form.values.embedOrigins.length > 0 && (
        <CopyField
          label={t('settings.snippet')}
          value={`<script src="${url.replace(`/e/${id}`, '/widget.js')}" data-event="${id}" async></script>`}
        />
      )}
    </>
  );
}
