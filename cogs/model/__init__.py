"""Games, players and figures as plain values. Nothing here reads, writes or waits."""
