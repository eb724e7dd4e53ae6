/** A user's name for something, as the stem of a file on any system. */
export const fileName = (name: string) => name.replace(/[^\p{L}\p{N}_-]+/gu, '-').replace(/^-|-$/g, '')
