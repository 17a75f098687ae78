import { ActionIcon, Button, Checkbox, Chip, Group, Input, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { IconPlus, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isDate } from '../../../ui/dates.ts';
import { useFormat } from '../../../ui/format.ts';
import { DATE_INPUT } from '../dates.ts';
import { WholeNumber } from '../slot-fields.tsx';
import { nightOf, type PatternForm } from './pattern.ts';

type FieldsProps = { form: UseFormReturnType<PatternForm> };

export function DateFields({ form }: FieldsProps): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const { firstDate, lastDate, exceptDates, exceptDate } = form.values;
  return (
    <Stack gap="sm">
      <SimpleGrid cols={2} spacing="sm">
        <TextInput {...DATE_INPUT} required label={t('firstDate')} {...form.getInputProps('firstDate')} />
        <TextInput {...DATE_INPUT} required label={t('lastDate')} {...form.getInputProps('lastDate')} />
      </SimpleGrid>
      <Input.Wrapper label={t('generator.weekdays')} labelElement="div">
        <Chip.Group multiple {...form.getInputProps('weekdays')}>
          <Group gap={6} mt={2} role="group" aria-label={t('generator.weekdays')}>
            {['1', '2', '3', '4', '5', '6', '7'].map((weekday) => (
              <Chip key={weekday} value={weekday} radius="md" icon={null} styles={{ label: { paddingInline: 10 } }}>
                {/* The year 2024 began on a Monday. */}
                {format.custom(`2024-01-0${weekday}`, 'UTC', { weekday: 'short' })}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      </Input.Wrapper>
      <Group gap="xs" align="flex-end">
        <TextInput
          type="date"
          min={firstDate}
          max={lastDate}
          label={t('generator.exceptDates')}
          {...form.getInputProps('exceptDate')}
        />
        <Button
          variant="default"
          disabled={!isDate(exceptDate)}
          onClick={() =>
            form.setValues({ exceptDates: [...new Set([...exceptDates, exceptDate])].sort(), exceptDate: '' })
          }
        >
          {t('generator.anotherDate')}
        </Button>
        {exceptDates.map((date, at) => (
          <Button
            key={date}
            variant="light"
            color="gray"
            rightSection={<IconX size={14} aria-hidden />}
            aria-label={t('generator.putBack', { date: format.date(date, 'UTC') })}
            onClick={() => form.removeListItem('exceptDates', at)}
          >
            {format.date(date, 'UTC')}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}

export function HourFields({ form }: FieldsProps): ReactNode {
  const { t } = useTranslation('planning');
  const night = nightOf(form.values);
  return (
    <Stack gap="sm">
      <SimpleGrid cols={2} spacing="sm">
        <TextInput type="time" required label={t('from')} {...form.getInputProps('from')} />
        <TextInput type="time" required label={t('to')} {...form.getInputProps('to')} />
      </SimpleGrid>
      {night === 'plain' && (
        <Text c="dimmed" size="sm">
          {t('generator.overnight')}
        </Text>
      )}
      {night === 'asked' && (
        <Checkbox label={t('generator.overnight')} {...form.getInputProps('overnight', { type: 'checkbox' })} />
      )}
      {form.values.breaks.map((_, at) => (
        <Group key={at} gap="xs" wrap="nowrap" align="flex-end">
          <TextInput
            type="time"
            required
            flex={1}
            label={t('generator.breakFrom')}
            {...form.getInputProps(`breaks.${at}.from`)}
          />
          <TextInput
            type="time"
            required
            flex={1}
            label={t('generator.breakTo')}
            {...form.getInputProps(`breaks.${at}.to`)}
          />
          <ActionIcon
            variant="subtle"
            color="gray"
            size="input-sm"
            aria-label={t('generator.dropBreak')}
            onClick={() => form.removeListItem('breaks', at)}
          >
            <IconX size={16} aria-hidden />
          </ActionIcon>
        </Group>
      ))}
      <Button
        variant="subtle"
        size="compact-sm"
        mr="auto"
        leftSection={<IconPlus size={16} aria-hidden />}
        onClick={() => form.insertListItem('breaks', { from: '', to: '' })}
      >
        {t('generator.addBreak')}
      </Button>
      <SimpleGrid cols={3} spacing="sm" style={{ alignItems: 'end' }}>
        <WholeNumber
          max={1440}
          label={t('generator.minutes')}
          placeholder={t('generator.oneVisit')}
          {...form.getInputProps('minutes')}
        />
        <WholeNumber min={0} max={1440} label={t('generator.gap')} placeholder="0" {...form.getInputProps('gap')} />
        <WholeNumber required label={t('capacity')} {...form.getInputProps('capacity')} />
      </SimpleGrid>
      <Checkbox
        mt={4}
        label={t('generator.course')}
        description={t('generator.courseHint')}
        {...form.getInputProps('course', { type: 'checkbox' })}
      />
    </Stack>
  );
}
