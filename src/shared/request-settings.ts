// The plain settings of each kind of request, read off its schema: those that "run again" may change.
import { z } from 'zod'
import { runRequestSchema, type RunKind } from './requests'

export const changesSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
export type Changes = z.infer<typeof changesSchema>

export type Adjustable = { name: string } & (
  { type: 'number' | 'boolean' | 'text' } | { type: 'choice'; choices: string[] }
)

export const fieldsOf = (kind: RunKind): Record<string, z.ZodType> =>
  runRequestSchema.options.find(({ shape }) => shape.kind.value === kind)!.shape

function core(schema: z.core.$ZodType): z.core.$ZodType {
  const wraps = schema instanceof z.ZodDefault || schema instanceof z.ZodOptional || schema instanceof z.ZodNullable
  return wraps ? core(schema.unwrap()) : schema
}

/** No other text is among them, since it may be a path. */
export function adjustable(kind: RunKind): Adjustable[] {
  return Object.entries(fieldsOf(kind)).flatMap(([name, field]): Adjustable[] => {
    const schema = core(field)
    if (schema instanceof z.ZodEnum) return [{ name, type: 'choice', choices: schema.options.map(String) }]
    if (schema instanceof z.ZodNumber) return [{ name, type: 'number' }]
    if (schema instanceof z.ZodBoolean) return [{ name, type: 'boolean' }]
    return name === 'prompt' ? [{ name, type: 'text' }] : []
  })
}

/** `skipFirst` as `skip-first`. */
export const optionName = (field: string) => field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
