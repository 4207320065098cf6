"""The words for each reason to say no: what happened, and what to do next."""

from dicecore.pig import MAX_GOAL, MIN_GOAL

from ..model.refusal import RefusedError, Why
from .games import GONE, KITS
from .languages import translatable
from .look import Look
from .message import Message

_WORDS = {
    Why.NOT_IN_A_SERVER: translatable("I only work in a server. Try this in one of its channels."),
    Why.UNKNOWN_BUTTON: translatable("I do not know that button. See `/help` for how to play."),
    Why.OUTDATED_COMMAND: translatable(
        "That command is out of date. Restart Discord and try again."
    ),
    Why.ARRIVED_LATE: translatable("That reached me too late, so nothing has changed. Try again."),
    Why.DATABASE_UNAVAILABLE: translatable(
        "I cannot reach my records right now, so nothing has changed and no game is lost. "
        "Try again in a moment. If it lasts, tell whoever hosts this bot."
    ),
    Why.UNEXPECTED_ERROR: translatable(
        "Something went wrong on my side. If you were playing, `/pig show` or `/poker show` "
        "shows where your game stands."
    ),
    Why.GAME_GONE: GONE,
    Why.NO_GAME: translatable("You have no such game in this channel. Start one with {start}."),
    Why.NOT_YOUR_GAME: translatable(
        "You are not in this game. Start your own with {start}, or bring it back with {show}."
    ),
    Why.NOT_YOUR_TURN: translatable("It is not your turn. The board will show when it is."),
    Why.NOT_STARTED: translatable("That game has not started yet. Wait for the other players."),
    Why.NOT_ENDED: translatable("A game can be reviewed once it has ended. Try again then."),
    Why.ALREADY_OVER: translatable("That game is already over for you, so nothing has changed."),
    Why.BOARD_WAS_BEHIND: translatable(
        "That board was out of date, so no move was made. It now shows the game as it stands."
    ),
    Why.BAD_GOAL: translatable("Choose a goal from {lowest} to {highest}."),
    Why.OTHER_GOAL: translatable(
        "You already have a game here, so I brought it back. Its goal is {number}, not the one "
        "that you asked for. Finish or leave it to start another."
    ),
    Why.GAME_IS_PUBLIC: translatable(
        "You already have a game here that everyone can see, so I brought it back. Finish or quit "
        "it to start a private one."
    ),
    Why.NOTHING_TO_BANK: translatable("There is nothing to bank yet. Roll first."),
    Why.NOTHING_MARKED: translatable("No die is marked. Tap the dice that you want to re-roll."),
    Why.ALREADY_PLAYING: translatable(
        "You already have a game of this kind in this channel. Finish or leave it first. "
        "{show} brings it back."
    ),
    Why.CHALLENGED_SELF: translatable(
        "You cannot challenge yourself. Name someone else, or name me to play the computer."
    ),
    Why.CHALLENGED_BOT: translatable(
        "Other bots cannot play. Name a member, or name me to play the computer."
    ),
    Why.CHALLENGED_OUTSIDER: translatable("They are not in this server. Name one of its members."),
    Why.CHALLENGES_TURNED_OFF: translatable(
        "That member has turned off challenges. You can still challenge someone else."
    ),
    Why.ALREADY_CHALLENGING: translatable(
        "You already have a challenge waiting in this channel. To take it back, press Decline or "
        "Withdraw on it. {show} brings it back."
    ),
    Why.OWN_CHALLENGE: translatable("This is your own challenge. Wait for someone to accept it."),
    Why.OPPONENT_ERASED: translatable(
        "Your opponent is no longer on record. Start a new game with {start}."
    ),
    Why.TABLE_FULL: translatable("This table is full. Open another with `/pig table`."),
    Why.TABLE_CLOSED: translatable(
        "It is too late to join this table. Open another with `/pig table`."
    ),
    Why.ALREADY_SEATED: translatable("You are already at this table."),
    Why.NOT_FIRST_AT_TABLE: translatable(
        "Only the first player on the list can start this table. Ask them to press Start."
    ),
    Why.TOO_FEW_AT_TABLE: translatable("A table needs two players. Wait for someone to join."),
    Why.ALREADY_CHOSEN: translatable(
        "You have already chosen, and your first answer stands. Wait for the others."
    ),
    Why.OUT_OF_ROUND: translatable("You have banked in this round. Wait for the next one."),
    Why.BOTS_HAVE_NO_PROFILE: translatable(
        "Bots have no profile. Yours shows your record against the computer."
    ),
    Why.BOTS_HAVE_NO_GAMES: translatable("Name the member who is playing, not a bot."),
    Why.NEEDS_MANAGE_MESSAGES: translatable(
        "That needs the **Manage Messages** permission. Ask a server admin."
    ),
    Why.NEEDS_MANAGE_SERVER: translatable(
        "That needs the **Manage Server** permission. Ask a server admin."
    ),
    Why.THIS_CHANNEL_ONLY: translatable(
        "You have **Manage Messages** in this channel, but not in the whole server, so you can "
        "see this channel only. Run `/stats` again without a channel."
    ),
    Why.NOT_ON_RECORD: translatable(
        "That member is not on record in this server, so there is nothing to erase."
    ),
    Why.NOT_YOUR_QUESTION: translatable(
        "That question is for someone else. Run the command yourself."
    ),
    Why.QUESTION_LAPSED: translatable(
        "That question has lapsed or was already answered, so this press changed nothing. "
        "Run the command again if you need it."
    ),
}


def refusal(refused: RefusedError, look: Look) -> Message:
    """Say why not."""
    if refused.why is Why.TOO_MANY_CHALLENGES:
        return Message(
            look.count(
                "Too many of your challenges have led to no game. Try again in {n} minute, or "
                "play the computer meanwhile.",
                "Too many of your challenges have led to no game. Try again in {n} minutes, or "
                "play the computer meanwhile.",
                refused.number,
            )
        )
    values: dict[str, object] = {"number": refused.number, "lowest": MIN_GOAL, "highest": MAX_GOAL}
    if kit := KITS.get(refused.kind):
        values |= {"start": f"`/{kit.start_command}`", "show": f"`/{kit.show_command}`"}
    return Message(look.say(_WORDS[refused.why], **values))
