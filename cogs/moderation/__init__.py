"""`/dicemod` and `/forgetme`.

`cog` checks permissions and answers with `messages`. The work is in `stopping`, `timezones` and
`erasure`, which know nothing of Discord.
"""
