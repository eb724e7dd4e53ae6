// The contract of the Prompts view.
import { z } from 'zod'
import {
  columnMappingSchema,
  promptFormats,
  promptRowSchema,
  taskOriginSchema,
  type ColumnRole,
  type InspectedPrompt,
  type PromptReview,
  type PromptRow,
  type PromptSet,
  type RowFault,
} from '../prompts'
import type { TaskDefinition } from '../tasks'
import { call, id, nothing } from './call'

const readingSchema = z.strictObject({
  exact: z.boolean(),
  /** Whether it is a greater-than file. Without this, its rows decide. */
  years: z.boolean().optional(),
  columns: columnMappingSchema,
})
export type ImportReading = z.infer<typeof readingSchema>

const name = z.string().trim().min(1, 'A set needs a name')
const importSchema = z.strictObject({
  reading: readingSchema,
  name,
  /** Rows that cannot be read are left out either way. `keep` takes those that only the model cannot use. */
  badRows: z.enum(['refuse', 'skip', 'keep']),
})
export type ImportOrder = z.infer<typeof importSchema>

const rows = z.array(promptRowSchema)
const editSchema = z.strictObject({ id, start: z.int().nonnegative(), removed: z.int().nonnegative(), rows })
export type PromptEdit = z.infer<typeof editSchema>

/** A change gives a set another id, since that goes by its content. */
export const promptCalls = {
  generatePrompts: call(taskOriginSchema).returns<PromptSetSummary>(),
  addBuiltInPrompts: call(z.string()).returns<PromptSetSummary>(),
  listBuiltInPrompts: call(nothing).returns<{ name: string; description: string }[]>(),
  openTask: call(nothing).returns<TaskDefinition | null>(),
  newPrompts: call(nothing).returns<PromptSetSummary>(),

  /** These two put a file on offer, as dropping one does. The two after them read the file on offer. */
  choosePromptFile: call(nothing).returns<PromptOffer | null>(),
  offerPromptSource: call(id).returns<PromptOffer>(),
  previewPrompts: call(readingSchema).returns<ImportPreview>(),
  importPrompts: call(importSchema).returns<PromptSetSummary>(),
  checkPromptSource: call(id).returns<SourceState>(),

  /** As JSON, which crosses the bridge many times faster than as objects. */
  readPromptRows: call(id).returns<string>(),
  inspectPrompts: call(z.strictObject({ rows, exact: z.boolean() })).returns<InspectedPrompt[]>(),
  reviewPrompts: call(z.strictObject({ rows, exact: z.boolean(), paired: z.boolean() })).returns<PromptReview>(),
  readPasted: call(z.string()).returns<Pasted>(),
  editPrompts: call(editSchema).returns<PromptSetSummary>(),
  renamePrompts: call(z.strictObject({ id, name })).returns<PromptSetSummary>(),
  duplicatePrompts: call(id).returns<PromptSetSummary>(),
  removePrompts: call(id).returns<undefined>(),
  /** Brings back the set that was removed last. */
  restorePrompts: call(nothing).returns<PromptSetSummary>(),
  /** Returns the file that was written. */
  exportPrompts: call(z.strictObject({ id, format: z.enum(promptFormats) })).returns<string | null>(),
}

export interface PromptSetSummary extends Omit<PromptSet, 'rows'> {
  id: string
  count: number
  /** Whether every row has a corrupt prompt and answers, as patching and recovery need. */
  paired: boolean
  /** Whether any row has probes, as a comparison needs. */
  probed: boolean
  /** The position labels that every row has. */
  labels: string[]
}

export interface PromptOffer {
  path: string
  name: string
  reading: ImportReading
  /** Whether it takes the place of the set that was read from it before. */
  replaces: boolean
}

export interface ImportPreview extends Omit<PromptReview, 'faults'> {
  columns: { header: string; role: ColumnRole; sample: string }[]
  /** Why no row can be read until a column is mapped. */
  fault?: string
  years: boolean
  /** The first rows that can be read. */
  rows: PromptRow[]
  counts: { good: number; unreadable: number; unusable: number }
  /** The first of them. */
  faults: RowFault[]
  notes: string[]
}

/** Of the file that a set was read from. */
export type SourceState = 'same' | 'changed' | 'missing' | 'none'

export type Pasted = { cells: string[][] } | { rows: PromptRow[] }
