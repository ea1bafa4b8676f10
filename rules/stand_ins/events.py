"""What a day on each ground may bring: its name, what the party sees, and what the GM knows."""

# fmt: off
LIGHT = (
    ("Lamp Day", "Every household carries its lamp to the square to be trimmed and blessed. "
     "Strangers are given the ladders.",
     "Whoever helps is fed, and overhears this. [[Rumours]]"),
    ("The Gate Count", "A warden looks under your nails and holds a candle to your eyes before "
     "she lifts the bar.",
     "Anyone with a stigma tests [[CHA]], or sleeps in the dog shed outside the wall."),
    ("A Place at the Table", "An old man has laid supper for his sons, as he does every night. "
     "He asks you to eat it.",
     "They left by your road two winters ago. He pays [[2d6x10]] coins for any word, good or bad."),
    ("Sled for Sale", "A good sled, fully laden, is going for the price of the dogs. The seller "
     "will not touch it.",
     "It came home with no driver. Something is under the furs. [[Finds]]"),
    ("The Steam House", "Hot stones, birch twigs and gossip. For an hour you remember what it is "
     "to be warm all through.",
     "There is no hiding a stigma here. Someone on the top bench is talking. [[Rumours]]"),
    ("Oil Thief", "A girl is in the stocks for draining a street lamp. It is getting colder.",
     "She keeps a light out on the ice for her tarred brother. [[CHA -1]] frees her, and he knows "
     "the safe ways."),
    ("The Spring Runs Low", "People stand around the Rime-spring with empty pails, not looking at "
     "each other.",
     "[[INT]] finds the cause: a plug of pitch, rammed in from above. [[d4 Wick-snuffer]] will "
     "come tonight to finish the work."),
    ("Knucklebones", "A trapper with three fingers is taking everyone's money, and has room on "
     "the bench.",
     "[[DEX]] wins [[3d6]] coins, and failing loses as many. Cleaned out, she stakes a map."),
    ("Letters", "The post-keeper hears where you are bound, and brings out a sack that has waited "
     "a year.",
     "Delivery pays [[d6x10]] coins. One letter is to a traveller here, in their own hand."),
    ("A Thawing", "The winter's dead are brought in to be buried. The town is short of bearers.",
     "[[WIS]] notices that one shroud weighs nothing. Its furs were seen walking north."),
    ("The Apprentice", "A Wright's boy begs you to try out his lantern, which he says burns "
     "snow.",
     "It does, for [[d4+1]] nights. Then it begins on whatever else is cold."),
    ("A Quiet Day", "Bread, dry socks, and somebody mending a net in the sun. Nobody wants "
     "anything from you.",
     "Ask each player what their character does with an afternoon."),
)

OPEN = (
    ("Pressure Ridge", "The ice has heaved up in blue slabs as high as a house, from one horizon "
     "to the other.",
     "Climbing is [[STR]], and a fall is [[d4 damage]]. Going round costs a day."),
    ("Singing Ice", "Long notes run away under your feet. The snow ahead is grey and wet.",
     "Each tests [[DEX]] or goes in to the waist: [[d6 damage]], and a supply rolls its die."),
    ("A Cairn", "Stones piled to head height, with a red rag on top. The custom is to take one "
     "thing and leave one.",
     "Whoever leaves nothing is known for it in the next town. [[Finds]]"),
    ("The Herd", "Elk cross your way, thousands of them, steaming, for most of the morning.",
     "[[WIS]] picks out a straggler, which refills one traveller's rations. A failure picks out "
     "[[1 Tusked elk]]."),
    ("Going the Other Way", "One sled, one woman, six thin dogs. She stops at shouting distance "
     "and asks to see your breath.",
     "She is [[Names]]. For a hot drink she tells you this. [[Rumours]]"),
    ("Smooth Snow", "The drifts beside the track are very even, and there are small holes in "
     "them, breathing.",
     "[[WIS -1]] sees it in time to go round. Otherwise [[2d4 Drift wolf]] rise behind the last "
     "sled."),
    ("The Ship", "A whaler stands upright in the ice, forty miles from any sea, with its sails "
     "neatly furled.",
     "The galley stove still draws, and the night is a warm one. Something is in the "
     "captain's bunk. "
     "[[Finds]]"),
    ("Three Suns", "Ice dust hangs in the air, and a false sun stands on either side of the true "
     "one. The glare is terrible.",
     "Anyone with bare eyes tests [[CON]], or is Blinded until they have slept."),
    ("A Waylamp, Out", "The lamp on its pole is dark, though there is oil in it. Footprints lead "
     "on toward the next.",
     "Lighting it takes a use of a light. Those who hurry catch [[d4 Wick-snuffer]] at work."),
    ("The Toll", "A pole lies across the only pass. The warden asks two coins a head, for the "
     "upkeep of a town that you know to be gone.",
     "Paid, he warns you truly of tomorrow's road. Telling him is [[CHA -2]], or he is "
     "[[1 Toll warden]]."),
    ("Breathing Holes", "A row of round holes in the floe, and now and then a whiskered face.",
     "An hour's patience and [[DEX]] refill food or lamp oil. A second hour brings "
     "[[1 Floe bear]]."),
    ("Good Going", "Hard snow, a following wind, and the aurora out before dusk. Somebody starts "
     "to sing.",
     "Nothing is wrong. Ask who is singing, and who taught them the song."),
)

SHADE = (
    ("One Too Many", "Whoever counts the party gets one more than set out. Every face is "
     "familiar.",
     "All test [[WIS -2]] or gain [[d4 corruption]]. Saying everyone's name aloud ends it."),
    ("Your Own Tracks", "You come on a trail, and the boots are yours. It is going the way that "
     "you meant to go.",
     "It ends tomorrow, where one set of prints goes on alone. [[INT]] finds another way; "
     "following it is [[1 corruption]]."),
    ("The Flame Leans", "Your light bends hard to the left, and stays so, though there is no "
     "wind.",
     "It leans away from [[d4 Husk]], standing in a row. [[DEX]] slips past them."),
    ("Black Snow", "It falls softly, and it is warm. It does not brush off.",
     "Sheltering costs a use of light. Those who walk on test [[CON]] or gain [[d4 corruption]]."),
    ("A Camp, Laid Out", "Four bedrolls, four bowls, and a fire frozen in the shape of its "
     "flames.",
     "The flames can be snapped off, and serve as [[find: Torches Ud4|Torches Ud4]]. "
     "One bedroll is not empty. [[Finds]]"),
    ("Someone Calling", "Far off, a voice that one of you has missed for years is asking for "
     "help.",
     "Ask whose it is. That traveller tests [[WIS -1]], or walks out to [[1 Keening veil]]."),
    ("The Tarred Hermit", "A man sits outside a snow house, with no lamp. Half his face has run "
     "like wax. He has the kettle on.",
     "He is kind, and right about the road. His tea is [[1 corruption]]. He has news. "
     "[[Rumours]]"),
    ("A Thread of Spring", "A crack in the rock gives off a faint gold steam. Moss grows there, "
     "a patch as big as a hand.",
     "There is enough to rid one traveller of their temporary corruption. Let them choose who."),
    ("Late Shadows", "Your shadows have begun to move a moment after you do. One is not "
     "bothering at all.",
     "[[WIS]] sees whose. Unless it is ringed with lights tonight, it is [[1 Heel Shadow]]."),
    ("The Rope", "A guide rope runs from post to post into the murk. Every so often it is tugged "
     "twice.",
     "A lost child holds the far end, [[d4+1]] hours off the road, and is still alive."),
    ("Grey Bread", "At the noon halt the food has no taste, and nobody can think of the word for "
     "salt.",
     "Each tests [[INT]], or forgets one small, dear thing. Ask what it was."),
    ("A Tear in the Murk", "For as long as a held breath, there are stars.",
     "They give a true bearing. The next test that anyone makes today has advantage."),
)

GLOAM = (
    ("A Lit Window", "Yellow, square and homely, a little way off the path. Somebody is moving "
     "about behind it.",
     "There is no house. All test [[WIS -2]] to walk on by; it is [[1 Afterglow]]."),
    ("The Village", "Doors open, tables laid. The people stand in the street, facing the same "
     "way, under an inch of rime.",
     "They stay still while nobody speaks. A word wakes [[2d4 Husk]]. A quiet search turns "
     "something up. [[Finds]]"),
    ("The Light Shrinks", "Your flame burns as tall as ever, but it lights only the hand that "
     "holds it.",
     "Roll the light's die again. Anyone who is not roped tests [[WIS]], or strays and gains "
     "[[d4 corruption]]."),
    ("An Offer", "A courteous voice at your shoulder remarks that you look tired, and that this "
     "need not be so hard.",
     "Whisper to the most corrupt: a safe day for all, for a favour to be named. It keeps its "
     "word."),
    ("Tar River", "It slides by without a sound, too warm to freeze. There are stepping stones, "
     "and some of them are backs.",
     "Each tests [[DEX -1]], or puts a foot in and gains [[d6 corruption]]."),
    ("Bells Below", "A steeple's tip sticks out of the ice. Far beneath your boots, a service is "
     "beginning.",
     "Whoever stays to listen gains [[d4 corruption]], and has one question truly answered."),
    ("The Valley Narrows", "A shadow lies across the whole valley, with nothing to cast it. It "
     "was wider an hour ago.",
     "Running is a group test of [[CON -1]]. If it fails, [[1 Long Shadow]] arrives."),
    ("Yesterday", "You come to last night's camp. You are all still in it, asleep.",
     "Anything taken from the sleepers is gone from the taker's pack. Waking one is "
     "[[d6 corruption]]."),
    ("The Last Lamplighter", "She sits frozen against her pole, with the taper still in her hand. "
     "The lamp is full.",
     "Lit, it makes a circle of true Light for one night. Her satchel is shut. [[Finds]]"),
    ("The Weight", "The dark has a grain, like water, and you are walking upstream.",
     "Each tests [[STR]] or takes [[d4 damage]], unless they leave something heavy behind."),
    ("Your Names", "A row of grave boards, freshly cut, one for each of you. One has a date.",
     "It is [[2d6]] days from now. Burning the board takes [[CHA]], as it pleads."),
    ("Dead Calm", "No wind, no echo, no sound of your own feet. It goes on all day.",
     "Have each player say what their character holds on to. Anyone with no answer gains "
     "[[1 corruption]]."),
)
# fmt: on
