import { z } from 'zod'
import type { Token } from './models'
import { taskDefinitionSchema } from './tasks'

/** Text, or a token id. */
const tokenChoice = z.union([z.string(), z.int().nonnegative()])

export const promptRowSchema = z.object({
  /** Its number in the source, from 1, as messages give it. */
  row: z.int().positive(),
  clean: z.string(),
  corrupt: z.string().optional(),
  control: z.string().optional(),
  answers: z.array(tokenChoice).optional(),
  distractors: z.array(tokenChoice).optional(),
  probes: z.array(tokenChoice).optional(),
  template: z.string().optional(),
  /** Label → token index, counted without BOS. */
  positions: z.record(z.string(), z.int().nonnegative()).optional(),
  /** Label → how many characters of `clean` it takes to finish the token, for a label found without a tokenizer. */
  textPositions: z.record(z.string(), z.int().positive()).optional(),
})
export type PromptRow = z.infer<typeof promptRowSchema>

export interface RowFault {
  row: number
  /** The cause and the remedy. */
  message: string
}

/** Whether these rows are meant for patching and recovery, so that one which lacks a part is a bad row. */
export const mostlyPaired = (rows: readonly PromptRow[]) =>
  rows.filter(({ corrupt, answers }) => corrupt !== undefined && answers?.length).length > rows.length / 2

export const promptFormats = ['jsonl', 'json', 'csv', 'tsv', 'xlsx'] as const
export type PromptFormat = (typeof promptFormats)[number]
export const promptFileExtensions = [...promptFormats, 'txt']

export const taskNames = ['ioi', 'sva', 'greater-than', 'induction'] as const
export type TaskName = (typeof taskNames)[number]

/** A circuit is found on one half of the prompts, and scored on the other. */
export const splits = ['find', 'score'] as const
export type Split = (typeof splits)[number]

export const taskOriginSchema = z.object({
  kind: z.literal('task'),
  /** One of `taskNames`, or the name of `definition`. */
  task: z.string(),
  definition: taskDefinitionSchema.optional(),
  /** The two never share a prompt, whatever their counts and seeds. Without it, prompts come from both. */
  split: z.enum(splits).optional(),
  count: z.int().positive().max(100_000),
  seed: z.int(),
})
export type TaskOrigin = z.infer<typeof taskOriginSchema>

/** What a column may be read as. `label` is a greater-than file's year. */
export const columnRoles = [
  ...(['clean', 'corrupt', 'control', 'answers', 'distractors', 'probes', 'template', 'positions'] as const),
  ...(['correct_idx', 'incorrect_idx', 'text_positions', 'label', 'ignore'] as const),
]
export type ColumnRole = (typeof columnRoles)[number]
/** By header, where that does not say it. */
export const columnMappingSchema = z.record(z.string(), z.enum(columnRoles))
export type ColumnMapping = z.infer<typeof columnMappingSchema>

const fileOriginSchema = z.object({
  kind: z.literal('file'),
  path: z.string(),
  /** Of the file's bytes when it was read. A built-in set has none. */
  sha256: z.string().optional(),
  /** The task whose answers the file leaves unsaid. */
  task: z.literal('greater-than').optional(),
  columns: columnMappingSchema.optional(),
  /** The bad rows that were left out. */
  skipped: z.array(z.int()).optional(),
})
export type FileOrigin = z.infer<typeof fileOriginSchema>

/** Rows that were typed or changed in the editor, which no file or task gives again. */
const editedOriginSchema = z.object({
  kind: z.literal('edited'),
  from: z.discriminatedUnion('kind', [fileOriginSchema, taskOriginSchema]).optional(),
  /** Of the rows as `from` gave them, so that undoing every edit is noticed. */
  rowsId: z.string().optional(),
})

export const promptSetSchema = z.object({
  name: z.string(),
  origin: z.discriminatedUnion('kind', [fileOriginSchema, taskOriginSchema, editedOriginSchema]),
  /** Take spaces exactly as written. */
  exact: z.boolean(),
  rows: z.array(promptRowSchema),
  /** What reading or generating the set changed or left out, in sentences for the user. */
  notes: z.array(z.string()).optional(),
})
export type PromptSet = z.infer<typeof promptSetSchema>

/** The user's file that a set was first read from, if any. */
export function fileOriginOf(origin: PromptSet['origin']): FileOrigin | undefined {
  const first = origin.kind === 'edited' ? origin.from : origin
  return first?.kind === 'file' && first.sha256 ? first : undefined
}

/** What tokenizing changed or left out. A run keeps and shows these. */
export interface PromptNotes {
  spacedAnswers: { row: number; text: string }[]
  droppedProbes: { row: number; probe: string }[]
  droppedRows: number[]
}

/** A row exactly as the model would get it. */
export interface InspectedPrompt {
  row: number
  template: string
  clean: Token[]
  corrupt: Token[] | null
  control: Token[] | null
  answers: Token[]
  distractors: Token[]
  probes: Token[]
  /** Label → index into `clean`. */
  positions: Record<string, number>
  problems: string[]
}

/** What a model's tokenizer makes of some rows, without their tokens. */
export interface PromptReview {
  /** `only` names the kind of run that a fault stops, where the other does not use the field. */
  faults: (RowFault & { only?: 'circuit' | 'lens' })[]
  spacedAnswers: number
  droppedProbes: number
}
