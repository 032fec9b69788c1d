% The values that wellfounded.lp defines, much sooner: the quick fixpoint, with its hunts pruned.
% It serves wherever neither side's moves depend on where the other stands.
%
% An example to hang the words on: instances/case.lp, the ring 1>2>3>4>1 with a short cut 2>4.
% Alice is the hunter and Bob the prey; (Here,There) is her vertex and his.
%   - Every walk goes on for ever, so she is tireless everywhere and he is nowhere _doomed.
%     Add an edge 3>5, and 5 is doomed: she beats him there by walking on. It is no _option of his.
%   - On the goal (4,4) he is cornered. She can step there from 2, so she _strikes from (2,4).
%   - From 3 his one option is 4, where she strikes from 2. So she _corners him on (2,3).
%   - From 2 his options are 3 and 4, of which one is _watched, say 3.
%     She strikes from (1,3), by going to 2, so (1,2) is _pressed and his options are counted.
%     She does not strike from (1,4), so the count falls short, and he gets away.

#include "board.lp".
#include "internal/reach.lp".
#include "internal/fixpoint.lp".
#include "verdict.lp".

#defined _settles/2.  #defined _swept/4.  #defined _interacts/1.
error("factored.lp cannot express steps that depend on the other side; use main.lp") :- banned(Player, Bob, Alice, To).
error("factored.lp cannot express steps that depend on the other side; use main.lp") :- _interacts(Player).

_unsettled(Hunter, Prey) :- _hunts(Hunter, Prey), not _settles(Hunter, Hunter), not _settles(Prey, Hunter).

% --- Wins that need no chase
% A hunter tires where every walk ends. A prey is doomed where every walk ends and passes no
% refuge. A tireless hunter beats a doomed prey just by walking on, so those pairs, which are
% most of the wins on a sparse board, are never listed.
_tires(Hunter, Here) :-
    _unsettled(Hunter, Prey), _reaches(Hunter, Here), _tires(Hunter, Next) : _can(Hunter, Here, Next).
_may_shelter(Hunter, There) :- _refuge(Hunter, Here, There), player(Hunter).
_doomed(_tireless(Hunter), There) :-
    _unsettled(Hunter, Prey), _reaches(Prey, There), not _may_shelter(Hunter, There),
    _doomed(_tireless(Hunter), Next) : _can(Prey, There, Next).

% --- So each hunt splits in two
% The hunt named Hunter has the states where the hunter tires, and _tireless(Hunter) the others.
_hunter(Hunter, Hunter; _tireless(Hunter), Hunter) :- _unsettled(Hunter, Prey).
_hunter_on(Hunter, Here)            :- _tires(Hunter, Here).
_hunter_on(_tireless(Hunter), Here) :- _unsettled(Hunter, Prey), _reaches(Hunter, Here), not _tires(Hunter, Here).
_advance(Hunt, Here, Next)          :- _hunter(Hunt, Hunter), _hunter_on(Hunt, Here), _can(Hunter, Here, Next).

% Both have the same endings, and a tireless hunter may step to where she tires, though never back.
_goal(_tireless(Hunter), Here, There)    :- _hunter_on(_tireless(Hunter), Here), _goal(Hunter, Here, There).
_refuge(_tireless(Hunter), Here, There)  :- _hunter_on(_tireless(Hunter), Here), _refuge(Hunter, Here, There).
_corners(_tireless(Hunter), Here, There) :- _corners(Hunter, Here, There), _has_states(_tireless(Hunter)).

% A step into doom is lost already, so only the prey's other steps have to be refuted.
_has_states(Hunt) :- _hunter_on(Hunt, Here).
_prey_on(Hunt, There) :-
    _has_states(Hunt), _hunter(Hunt, Hunter), _rivals(Hunter, Prey), _reaches(Prey, There), not _doomed(Hunt, There).
_option(Hunt, There, Next) :-
    _hunter(Hunt, Hunter), _rivals(Hunter, Prey), _prey_on(Hunt, There), _can(Prey, There, Next),
    not _doomed(Hunt, Next).

% The option with the most onward options tends to fail last.
_watched(Hunt, There, Best) :-
    _prey_on(Hunt, There),
    (Most, Best) = #max { (Count, Next) : _option(Hunt, There, Next), _options(Hunt, Next, Count) }.

% --- The wins that fixpoint.lp does not list
_beats(Hunter, Here, There, Turn) :-
    _query(Hunter, Here, There, Turn), _hunter_on(_tireless(Hunter), Here), _doomed(_tireless(Hunter), There).
_beats(Hunter, Here, There, Turn) :- _swept(Hunter, Here, There, Turn).

% Without draws, the prey wins whatever the hunter does not.
_wins(bob, Bob, Alice, Turn) :- _no_draws, _query(alice, Alice, Bob, Turn), not _beats(alice, Alice, Bob, Turn).
_wins(alice, Bob, Alice, Turn) :- _no_draws, _query(bob, Bob, Alice, Turn), not _beats(bob, Bob, Alice, Turn).
