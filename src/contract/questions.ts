import { z } from 'zod';
import { Name, text } from './common.ts';

const QuestionId = z.string().regex(/^[A-Za-z0-9][\w-]{0,39}$/);

/** An organiser's own question, asked with each booking. */
export const Question = z.strictObject({
  id: QuestionId,
  label: text(500).min(1),
  kind: z.enum(['text', 'choice', 'yes_no']),
  options: z.array(Name).max(100).optional(),
  required: z.boolean().default(false),
});
export type Question = z.infer<typeof Question>;

/** By question id: the text, the chosen option, or true or false. */
export const Answers = z.record(QuestionId, z.union([text(2000), z.boolean()]));
export type Answers = z.infer<typeof Answers>;
