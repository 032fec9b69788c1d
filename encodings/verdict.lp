% Turns the winners of the openings into the answer for the case. Every game uses this file.
%
% Takes won/1 and lost/1 from wellfounded.lp, or _wins/4 from an optimised encoding, and the openings of board.lp.
% Derives:
%   verdict("Yes") or verdict("No")   whether Bob can avoid losing. A draw counts for the player that endless/1 names
%   winner(Player)                    that player can force a win. In a draw there is no such atom

#defined won/1.  #defined lost/1.  #defined error/1.  #defined error/2.  #defined _forbidden_reply/2.

% _wins(Winner, Bob, Alice, Turn): that player can force a win from that position.
_wins(Turn, Bob, Alice, Turn)  :- _asked_position(Bob, Alice, Turn), won(at(Bob, Alice, Turn)).
_wins(Other, Bob, Alice, Turn) :- _asked_position(Bob, Alice, Turn), lost(at(Bob, Alice, Turn)), _opponent(Turn, Other).

% An opening gives No if Alice wins it, or if it is drawn and endless play counts for her.
_verdict_is_no(Bob, Alice) :- _endless_counts_for(bob), _first_player(Turn), _wins(alice, Bob, Alice, Turn).
_verdict_is_no(Bob, Alice) :-
    _endless_counts_for(alice), _first_player(Turn), _asked_position(Bob, Alice, Turn), not _wins(bob, Bob, Alice, Turn).

% Alice chooses where she begins, and Bob replies with where he does. If the case gives starts, each has one choice.
_bob_has_yes_reply(Alice) :-
    _opening_state(alice, Alice), _opening_state(bob, Bob), not _forbidden_reply(Bob, Alice), not _verdict_is_no(Bob, Alice).
_bob_has_winning_reply(Alice) :-
    _first_player(Turn), _opening_state(bob, Bob), not _forbidden_reply(Bob, Alice), _wins(bob, Bob, Alice, Turn).

% Rules that derive an error get no verdict and no winner.
_has_error :- error(Message).
_has_error :- error(Message, Atom).

% The verdict is Yes if Bob has a reply that gives Yes to every choice of hers.
verdict("Yes") :- not _has_error, _bob_has_yes_reply(Alice) : _opening_state(alice, Alice).
verdict("No")  :- not _has_error, _opening_state(alice, Alice), not _bob_has_yes_reply(Alice).

% Bob wins if he has a winning reply to every choice of hers. Alice wins if one choice beats every reply.
winner(bob) :- not _has_error, _bob_has_winning_reply(Alice) : _opening_state(alice, Alice).
winner(alice) :-
    not _has_error, _first_player(Turn), _opening_state(alice, Alice),
    _wins(alice, Bob, Alice, Turn) : _opening_state(bob, Bob), not _forbidden_reply(Bob, Alice).

#show verdict/1.
#show winner/1.
