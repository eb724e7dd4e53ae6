import { z } from 'zod'

/** A call's input schema and its output's type. One that opens a dialog returns null if the user cancels it. */
export const call = <Input extends z.ZodType>(input: Input) => ({
  returns: <Output>() => ({ input }) as { input: Input; output: Output },
})

export type HandlersOf<Calls extends Record<string, { input: z.ZodType; output: unknown }>> = {
  [Name in keyof Calls]: (
    input: z.output<Calls[Name]['input']>,
  ) => Calls[Name]['output'] | Promise<Calls[Name]['output']>
}

export const nothing = z.undefined()

/** A prompt set, a transport or a circuit goes by the SHA-256 of its content, so adding one twice keeps one. */
export const id = z.string()

/** An order is a request that names things by id, and leaves these to the project's settings. */
export const fromSettings = { model: true, device: true, bos: true } as const
