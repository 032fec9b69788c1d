% From the values of positions to the verdict. Always used.

#defined won/1.  #defined lost/1.  #defined error/1.  #defined error/2.  #defined _vetoed/2.

% _wins(Winner, Bob, Alice, Turn), for the positions that are asked about. The quick routes derive it directly.
_wins(Turn, Bob, Alice, Turn)  :- _asked(Bob, Alice, Turn), won(at(Bob, Alice, Turn)).
_wins(Other, Bob, Alice, Turn) :- _asked(Bob, Alice, Turn), lost(at(Bob, Alice, Turn)), _rivals(Turn, Other).

% A start is a No if Alice wins it, or if it is drawn and endless play counts for her.
_no(Bob, Alice) :- _endless(bob), _first(Turn), _wins(alice, Bob, Alice, Turn).
_no(Bob, Alice) :-
    _endless(alice), _first(Turn), _asked(Bob, Alice, Turn), not _wins(bob, Bob, Alice, Turn).

% Alice picks among her openings, then Bob among his. With starts, each has only one.
_bob_holds(Alice) :- _opens(alice, Alice), _opens(bob, Bob), not _vetoed(Bob, Alice), not _no(Bob, Alice).
_bob_beats(Alice) :- _first(Turn), _opens(bob, Bob), not _vetoed(Bob, Alice), _wins(bob, Bob, Alice, Turn).

% Faulty rules get no verdict.
_faulty :- error(Message).
_faulty :- error(Message, Atom).

verdict("Yes") :- not _faulty, _bob_holds(Alice) : _opens(alice, Alice).
verdict("No")  :- not _faulty, _opens(alice, Alice), not _bob_holds(Alice).

winner(bob)   :- not _faulty, _bob_beats(Alice) : _opens(alice, Alice).
winner(alice) :-
    not _faulty, _first(Turn), _opens(alice, Alice),
    _wins(alice, Bob, Alice, Turn) : _opens(bob, Bob), not _vetoed(Bob, Alice).

#show verdict/1.
#show winner/1.
