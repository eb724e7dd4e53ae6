export const callChannel = 'lensbench:call'
export const dropChannel = 'lensbench:drop'
export const noticeChannel = 'lensbench:notice'
