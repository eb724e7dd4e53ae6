/** Something that this machine lacks. The message names it and the remedy. */
export class SetupError extends Error {}
