export type JsonObject = Record<string, unknown>

/** Real files nest under ten deep. Far deeper ones exhaust the memory or the stack of whatever reads them next. */
const deepestNesting = 64

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function nestsTooDeep(text: string): boolean {
  let [depth, inString] = [0, false]
  for (let at = 0; at < text.length && depth <= deepestNesting; at++) {
    const character = text[at]
    if (character === '"') inString = !inString
    else if (inString) at += Number(character === '\\')
    else if (character === '[' || character === '{') depth++
    else if (character === ']' || character === '}') depth--
  }
  return depth > deepestNesting
}

/** `fault` is an account of where the text goes wrong, on one line. */
export function parseJson(text: string): { value?: unknown; fault?: string } {
  if (nestsTooDeep(text)) return { fault: `it nests more than ${deepestNesting} deep` }
  try {
    return { value: JSON.parse(text) }
  } catch (error) {
    return { fault: (error as SyntaxError).message.replace(/\s+/g, ' ') }
  }
}
