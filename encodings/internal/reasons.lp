% Which rule takes a step away, and which ends the game. For explanations alone. The driver states
%
%   _by(Rule, Atom)            the rule with that number derives this veto or ending
%   _looked_at(Player, State)  the states that it asks about

#defined _by/2.  #defined _looked_at/2.  #defined _cop_of/2.

% _on(Player, State, Place): what a rule may call the player's place. A team also goes by each cop's vertex.
_on(Player, Place, Place)                   :- _looked_at(Player, Place), not _composed.
_on(Player, _side((), Group, Memory), Group) :- _looked_at(Player, _side((), Group, Memory)).
_on(alice, State, Cop)                      :- _on(alice, State, Team), _cop_of(Team, Cop).

_entries(Player, _side((), Group, Memory), Memory) :- _looked_at(Player, _side((), Group, Memory)).
_entries(Player, State, Rest)       :- _entries(Player, State, (Name, Value, Rest)).
_recalls(Player, State, Name, Value) :- _entries(Player, State, (Name, Value, Rest)).

% taken(Rule, Player, Here, There, From, To): with the player on Here and the other side on There, or `_anywhere`.
_offered(Player, Here, From, To) :- _on(Player, Here, From), step(Player, From, To).
#show taken(Rule, Player, Here, _anywhere, From, To) :
    _by(Rule, blocked(Player, From, To)), _offered(Player, Here, From, To).
#show taken(Rule, Player, Here, _anywhere, From, To) :
    _by(Rule, forbids(Name, Value, From, To)), _recalls(Player, Here, Name, Value), _offered(Player, Here, From, To).
#show taken(Rule, bob, Here, There, From, To) :
    _by(Rule, banned(bob, From, Alice, To)), _offered(bob, Here, From, To), _on(alice, There, Alice).
#show taken(Rule, alice, Here, There, From, To) :
    _by(Rule, banned(alice, Bob, From, To)), _offered(alice, Here, From, To), _on(bob, There, Bob).
#show taken(Rule, Player, Here, There, From, To) :
    _by(Rule, obstructs(Name, Value, From, To)), _recalls(Other, There, Name, Value),
    _rivals(Player, Other), _offered(Player, Here, From, To).

% ends(Rule, Bob, Alice)
#show ends(Rule, Bob, Alice) :
    _by(Rule, caught(B, A)), not spared(B, A), _on(bob, Bob, B), _on(alice, Alice, A), _over(alice, Bob, Alice).
#show ends(Rule, Bob, Alice) :
    _by(Rule, escaped(B, A)), _on(bob, Bob, B), _on(alice, Alice, A), _over(bob, Bob, Alice).
#show ends(Rule, Bob, Alice) :
    _by(Rule, decides(Name, Value, Winner)), _recalls(bob, Bob, Name, Value),
    _looked_at(alice, Alice), _over(Winner, Bob, Alice).
#show ends(Rule, Bob, Alice) :
    _by(Rule, decides(Name, Value, Winner)), _recalls(alice, Alice, Name, Value),
    _looked_at(bob, Bob), _over(Winner, Bob, Alice).
