% Solves a case with clingo alone, without chase. Name any variants beside it:
%
%     clingo encodings/main.lp instances/case.lp
%
% These files are "the definition": they say what the right verdict is, under every variant.
% chase mostly uses optimised encodings, which are tested to give the same results.

#include "rules.lp".        % the game
#include "positions.lp".    % its positions and moves, and the verdict
#include "wellfounded.lp".  % won, lost and drawn
#include "checks.lp".       % mistakes in the rules

% Some predicates take effect only if another file is loaded. Report a missing file, rather than ignore them.
#defined remembers/3.  #defined displaces/5.  #defined obstructs/4.  #defined cannot_open/2.
#defined cannot_open/3.  #defined _loaded/1.
error("the rules use remembers/3, so load encodings/memory.lp too") :-
    remembers(Player, Name, First), not _loaded("memory").
error("the rules use displaces/5, so load encodings/displacing.lp too") :-
    displaces(Player, From, To, Vertex, Where), not _loaded("displacing").
error("the rules use obstructs/4, so load encodings/obstructing.lp too") :-
    obstructs(Name, Value, From, To), not _loaded("obstructing").
error("the rules use cannot_open/2, so load encodings/openings.lp too") :-
    cannot_open(Player, Place), not _loaded("openings").
error("the rules use cannot_open/3, so load encodings/openings.lp too") :-
    cannot_open(Player, Place, Alice), not _loaded("openings").
