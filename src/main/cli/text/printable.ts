// Prompts, tokens and names come from users' files. Nothing in them may steer the terminal.
import type { Token } from '@shared/models'

const steering = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu
const invisible = /[\p{Cf}\p{Zs}]/gu
const shortEscapes: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

const escape = (character: string) =>
  shortEscapes[character] ??
  character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

/** One line, with control characters written as escapes. */
export const printable = (text: string) => text.replace(steering, escape)

export const printableLines = (text: string) => text.split('\n').map(printable).join('\n')

/** With its spaces and invisible characters made visible. */
export const visible = (text: string) => printable(text).replaceAll(' ', '␣').replace(invisible, escape)

export const tokenText = ({ id, text }: Token) => visible(text) || `<id ${id}>`

/** `JSON.stringify` leaves some control characters as they are. Their escapes mean the same in JSON. */
export const jsonLine = (value: unknown) => `${printable(JSON.stringify(value))}\n`
