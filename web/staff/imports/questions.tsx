import { Button, Group, Radio, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { answerReader, type Answers } from '../../../src/contract/imports.ts';
import { Paged } from '../../ui/paged.tsx';

export interface ImportQuestion {
  key: string;
  label: string;
  details?: string;
  /** It is "the same" unless the organiser says otherwise. */
  presumed?: boolean;
}

interface QuestionsProps {
  /** Its words in the catalogue: `title`, `hint`, `same` and `different`. */
  topic: string;
  questions: ImportQuestion[];
  answers: Answers;
  disabled: boolean;
  onAnswer: (answers: Answers) => void;
}

const ANSWERS = ['same', 'different'] as const;
type Verdict = (typeof ANSWERS)[number];

/** Things that a file may mean to be the same as stored ones, or not. */
export function Questions({ topic, questions, answers, disabled, onAnswer }: QuestionsProps): ReactNode {
  const { t } = useTranslation('imports');
  if (questions.length === 0) return null;
  const answerTo = answerReader(answers);
  const chosen = ({ key, presumed }: ImportQuestion): Verdict | null => {
    const same = answerTo(key, presumed || undefined);
    return same === null ? null : same ? 'same' : 'different';
  };
  const asked = new Set(questions.flatMap(({ key, presumed }) => (presumed ? [] : key)));

  function answer(key: string, given: Verdict): void {
    const overruled = (earlier: string): boolean => earlier === key || (key === 'all' && asked.has(earlier));
    const keysFor = (list: Verdict): string => {
      const standing = (answers[list] ?? '').split(',').filter((earlier) => earlier && !overruled(earlier));
      return (list === given ? [...standing, key] : standing).join();
    };
    onAnswer({ same: keysFor('same'), different: keysFor('different') });
  }

  return (
    <Stack gap="sm">
      <div>
        <Title order={2} size="h4">
          {t(`${topic}.title`)}
        </Title>
        <Text c="dimmed" size="sm">
          {t(`${topic}.hint`)}
        </Text>
      </div>
      {asked.size > 1 && (
        <Group gap="xs">
          {ANSWERS.map((given) => (
            <Button key={given} variant="default" size="xs" disabled={disabled} onClick={() => answer('all', given)}>
              {t('forAll', { answer: t(`${topic}.${given}`) })}
            </Button>
          ))}
        </Group>
      )}
      <Paged items={questions.toSorted((a, b) => Number(!!a.presumed) - Number(!!b.presumed))} size={10}>
        {(page) => (
          <Stack gap="sm">
            {page.map((question) => (
              <Radio.Group
                key={question.key}
                label={question.label}
                description={question.details}
                value={chosen(question)}
                onChange={(given) => answer(question.key, given)}
              >
                <Group gap="4px 20px" mt={4}>
                  {ANSWERS.map((given) => (
                    <Radio key={given} value={given} disabled={disabled} label={t(`${topic}.${given}`)} />
                  ))}
                </Group>
              </Radio.Group>
            ))}
          </Stack>
        )}
      </Paged>
    </Stack>
  );
}

interface ChoiceProps<Value extends string> {
  /** Its words in the catalogue: `question`, and each value with its `…Hint`. */
  topic: string;
  details?: string;
  values: readonly Value[];
  value: Value | undefined;
  disabled: boolean;
  onChange: (value: Value) => void;
}

export function ImportChoice<Value extends string>(props: ChoiceProps<Value>): ReactNode {
  const { topic, details, values, value, disabled, onChange } = props;
  const { t } = useTranslation('imports');
  return (
    <Radio.Group
      label={t(`${topic}.question`)}
      labelProps={{ fz: 'h4', fw: 700 }}
      description={details}
      descriptionProps={{ fz: 'sm' }}
      value={value ?? null}
      onChange={onChange}
    >
      <Stack gap="sm" mt="xs">
        {values.map((each) => (
          <Radio
            key={each}
            value={each}
            disabled={disabled}
            label={t(`${topic}.${each}`)}
            description={t(`${topic}.${each}Hint`)}
          />
        ))}
      </Stack>
    </Radio.Group>
  );
}
