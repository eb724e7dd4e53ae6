export type JsonObject = Record<string, unknown>

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** `fault` is the parser's own account of where the text goes wrong, on one line. */
export function parseJson(text: string): { value?: unknown; fault?: string } {
  try {
    return { value: JSON.parse(text) }
  } catch (error) {
    return { fault: (error as SyntaxError).message.replace(/\s+/g, ' ') }
  }
}
