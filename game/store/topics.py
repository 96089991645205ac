"""Which of the topics that pages follow a change to a table concerns."""

from game.common import news
from game.store.change import Change
from game.table.entries import Hinted, Undid
from game.table.seat_owners import SeatOwners


def topics_of(change: Change, before: SeatOwners, after: SeatOwners) -> list[str]:
    if change.is_within_a_turn:
        return [news.plays(change.table_id)]
    topics = [news.table(change.table_id)]
    if change.is_ordinary_play or isinstance(change.row.entry, Hinted | Undid):
        return topics
    topics.append(news.TABLES)
    if before.user_ids != after.user_ids:
        topics += (news.user(each) for each in {*before.user_ids, *after.user_ids} if each)
    if change.state.policy.among_strangers or change.before.policy.among_strangers:
        topics.append(news.LOBBY)
    if after.club_id:
        topics.append(news.club_games(after.club_id))
        if change.ends_the_match or before.leavers != after.leavers:
            topics.append(news.club(after.club_id))
    return topics
