% Finds the rule that forbids a step, and the rule that ends the game. Only explanations use this file,
% after the game is solved, so it cannot change a verdict.
%
% Takes these facts from chase/explanation/reasons.py:
%   _derived_by(Rule, Atom)           the rule with that number derives this veto or ending
%   _requested_state(Player, State)   a state that the explanation asks about
% Shows taken/6 and ends/3, which are described below.

#defined _derived_by/2.  #defined _requested_state/2.  #defined _cop_in_team/2.

% _referred_to_as(Player, State, Place): a rule may refer to that state by its place, or to a team by any cop's vertex.
_referred_to_as(Player, Place, Place) :- _requested_state(Player, Place), not _has_compound_states.
_referred_to_as(Player, _side((), Group, Memory), Group) :- _requested_state(Player, _side((), Group, Memory)).
_referred_to_as(alice, State, Cop) :- _referred_to_as(alice, State, Team), _cop_in_team(Team, Cop).

% _remembered(Player, State, Name, Value): one entry of the state's memory, which is a linked list.
_memory_tail(Player, _side((), Group, Memory), Memory) :- _requested_state(Player, _side((), Group, Memory)).
_memory_tail(Player, State, Rest) :- _memory_tail(Player, State, (Name, Value, Rest)).
_remembered(Player, State, Name, Value) :- _memory_tail(Player, State, (Name, Value, Rest)).

% taken(Rule, Player, Here, There, From, To): the rule forbids this step when the player's state is Here and
% the opponent's is There. There is `_anywhere` if the opponent's state does not matter.
_candidate_step(Player, Here, From, To) :- _referred_to_as(Player, Here, From), step(Player, From, To).
#show taken(Rule, Player, Here, _anywhere, From, To) :
    _derived_by(Rule, blocked(Player, From, To)), _candidate_step(Player, Here, From, To).
#show taken(Rule, Player, Here, _anywhere, From, To) :
    _derived_by(Rule, forbids(Name, Value, From, To)), _remembered(Player, Here, Name, Value),
    _candidate_step(Player, Here, From, To).
#show taken(Rule, bob, Here, There, From, To) :
    _derived_by(Rule, banned(bob, From, Alice, To)), _candidate_step(bob, Here, From, To),
    _referred_to_as(alice, There, Alice).
#show taken(Rule, alice, Here, There, From, To) :
    _derived_by(Rule, banned(alice, Bob, From, To)), _candidate_step(alice, Here, From, To),
    _referred_to_as(bob, There, Bob).
#show taken(Rule, Player, Here, There, From, To) :
    _derived_by(Rule, obstructs(Name, Value, From, To)), _remembered(Other, There, Name, Value),
    _opponent(Player, Other), _candidate_step(Player, Here, From, To).

% ends(Rule, Bob, Alice): the rule ends the game when the players are in these states.
#show ends(Rule, Bob, Alice) :
    _derived_by(Rule, caught(BobsPlace, AlicesPlace)), not spared(BobsPlace, AlicesPlace),
    _referred_to_as(bob, Bob, BobsPlace), _referred_to_as(alice, Alice, AlicesPlace), _game_over(alice, Bob, Alice).
#show ends(Rule, Bob, Alice) :
    _derived_by(Rule, escaped(BobsPlace, AlicesPlace)),
    _referred_to_as(bob, Bob, BobsPlace), _referred_to_as(alice, Alice, AlicesPlace), _game_over(bob, Bob, Alice).
#show ends(Rule, Bob, Alice) :
    _derived_by(Rule, decides(Name, Value, Winner)), _remembered(bob, Bob, Name, Value),
    _requested_state(alice, Alice), _game_over(Winner, Bob, Alice).
#show ends(Rule, Bob, Alice) :
    _derived_by(Rule, decides(Name, Value, Winner)), _remembered(alice, Alice, Name, Value),
    _requested_state(bob, Bob), _game_over(Winner, Bob, Alice).
