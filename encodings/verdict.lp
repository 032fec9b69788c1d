% From the values of positions to the verdict. Always used.

#defined won/1.  #defined lost/1.  #defined error/1.  #defined error/2.  #defined _forbidden_reply/2.

% _wins(Winner, Bob, Alice, Turn), for the positions that are asked about. The quick routes derive it directly.
_wins(Turn, Bob, Alice, Turn)  :- _asked(Bob, Alice, Turn), won(at(Bob, Alice, Turn)).
_wins(Other, Bob, Alice, Turn) :- _asked(Bob, Alice, Turn), lost(at(Bob, Alice, Turn)), _rivals(Turn, Other).

% A start is a No if Alice wins it, or if it is drawn and endless play counts for her.
_verdict_is_no(Bob, Alice) :- _endless(bob), _first(Turn), _wins(alice, Bob, Alice, Turn).
_verdict_is_no(Bob, Alice) :-
    _endless(alice), _first(Turn), _asked(Bob, Alice, Turn), not _wins(bob, Bob, Alice, Turn).

% Alice picks among her openings, then Bob among his. With starts, each has only one.
_bob_has_yes_reply(Alice) :- _opens(alice, Alice), _opens(bob, Bob), not _forbidden_reply(Bob, Alice), not _verdict_is_no(Bob, Alice).
_bob_has_winning_reply(Alice) :- _first(Turn), _opens(bob, Bob), not _forbidden_reply(Bob, Alice), _wins(bob, Bob, Alice, Turn).

% Faulty rules get no verdict.
_has_error :- error(Message).
_has_error :- error(Message, Atom).

verdict("Yes") :- not _has_error, _bob_has_yes_reply(Alice) : _opens(alice, Alice).
verdict("No")  :- not _has_error, _opens(alice, Alice), not _bob_has_yes_reply(Alice).

winner(bob)   :- not _has_error, _bob_has_winning_reply(Alice) : _opens(alice, Alice).
winner(alice) :-
    not _has_error, _first(Turn), _opens(alice, Alice),
    _wins(alice, Bob, Alice, Turn) : _opens(bob, Bob), not _forbidden_reply(Bob, Alice).

#show verdict/1.
#show winner/1.
