export const callChannel = 'lensbench:call'
export const noticeChannel = 'lensbench:notice'
