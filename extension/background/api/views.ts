// The shapes that pages see. Each folder of the background defines its own.

export type * from '../accounts/views.ts'
export type * from '../dapps/views.ts'
export type * from '../history/views.ts'
export type * from '../payments/views.ts'
