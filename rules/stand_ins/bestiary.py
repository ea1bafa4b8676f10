from dataclasses import dataclass

from rules.attacks import Attack, Reach, Trigger
from rules.distance import Band
from rules.hindrances import Hindrance


@dataclass(frozen=True)
class StandIn:
    name: str
    hp: str
    look: str
    want: str
    tactic: str
    attacks: tuple[Attack, ...]
    reactions: tuple[Attack, ...] = ()
    armor: str = ""
    modifier: int = 0
    attacks_per_turn: int = 1

    @property
    def notes(self) -> str:
        return f"{self.look}\nWants: {self.want}\nTactic: {self.tactic}"


BESTIARY = (
    StandIn(
        "Drift wolf",
        "2d6",
        "Beast. Snow-crusted and low, it lies under a fresh fall until the last sled has passed.",
        "One body to drag away.",
        "The pack picks the hindmost, and leaves when two are down.",
        (Attack("Bite", damage="d6", hindrance=Hindrance.PRONE, riders_on=Trigger.SEVERE),),
    ),
    StandIn(
        "Floe bear",
        "4d8+4",
        "Beast. Yellow as old teeth, and taller on four legs than you are on two.",
        "The rations, and will settle for whoever carries them.",
        "Walks straight at the food. A thrown pack buys a round.",
        (Attack("Maul", damage="d8", ongoing="Bleeding", riders_on=Trigger.SEVERE),),
        armor="1",
        modifier=-1,
        attacks_per_turn=2,
    ),
    StandIn(
        "Gallows skua",
        "d4",
        "Beast. A brown, hook-billed bird that follows the wounded for days.",
        "Someone to stop moving.",
        "Goes for the eyes of whoever is worst hurt.",
        (Attack("Beak", damage="1", hindrance=Hindrance.BLINDED, hindrance_rounds=1),),
        modifier=-1,
    ),
    StandIn(
        "Tusked elk",
        "3d8",
        "Beast. A wall of wet hair, with ice hanging from its tusks.",
        "Room, and not to be looked at.",
        "Stamps once, charges once, and stands over its calf.",
        (Attack("Gore", damage="d10"),),
        (Attack("Kick", damage="d4"),),
        modifier=1,
    ),
    StandIn(
        "Cache thief",
        "d6+2",
        "Person. Three coats, none of them theirs. Hungry more than cruel.",
        "Food for someone who is waiting at home.",
        "Slings from cover, and runs when the first friend falls.",
        (
            Attack("Ice pick", damage="d4"),
            Attack("Sling", Reach.RANGED, "d4", furthest=Band.FARAWAY),
        ),
        modifier=1,
    ),
    StandIn(
        "Toll warden",
        "2d8+2",
        "Person. Polished badge, rotten boots. Keeps a pass for a town that may be gone.",
        "To be relieved by someone with the right to do it.",
        "Nets the strongest, sets the spear, and names the toll again.",
        (
            Attack("Boar spear", damage="d8"),
            Attack("Net", Reach.RANGED, furthest=Band.NEARBY, hindrance=Hindrance.STUCK),
        ),
        (Attack("Set the spear", damage="d4"),),
        armor="2",
    ),
    StandIn(
        "Wick-snuffer",
        "2d6",
        "Person. Soot-fingered and polite, they put out waylamps for a patron.",
        "To be taken last, as promised.",
        "Smothers whoever holds the light, and fights in the dark.",
        (
            Attack("Sickle", damage="d6"),
            Attack("Smother", Reach.RANGED, hindrance=Hindrance.WEAKENED, hindrance_rounds=2),
        ),
    ),
    StandIn(
        "Husk",
        "2d6+2",
        "Fleshless. A traveller's furs, still walking, with only cold inside.",
        "To finish the errand that it died on.",
        "Claws at whoever is in its way, and never turns aside to chase.",
        (Attack("Claws", damage="d6", corruption="1"),),
    ),
    StandIn(
        "Keening veil",
        "3d6",
        "Fleshless. A ribbon of wind that calls in the voice of someone missed.",
        "To be answered by name.",
        "Opens with the chorus, then keens at whoever wept.",
        (
            Attack(
                "Keen",
                Reach.RANGED,
                "d4",
                hindrance=Hindrance.DISTRACTED,
                hindrance_rounds=1,
                corruption="d4",
            ),
            Attack("Chorus", Reach.RANGED, corruption="d4", resisted_by="WIS", on_all=True),
        ),
        modifier=-2,
    ),
    StandIn(
        "Heel Shadow",
        "2d8",
        "Shadow. It takes the place of your own, and is half a step late.",
        "To be carried into a town.",
        "Waits for the fire to die, and rakes its host from behind.",
        (
            Attack(
                "Rake",
                damage="d8",
                corruption="1",
                corruption_is_permanent=True,
                riders_on=Trigger.SEVERE,
            ),
        ),
        modifier=-1,
    ),
    StandIn(
        "Long Shadow",
        "5d8",
        "Shadow. Cast by nothing, across a whole valley, and narrowing as it comes.",
        "Every light between it and the horizon.",
        "Numbs those who run, and engulfs who stands. It follows a lamp that is left behind.",
        (
            Attack(
                "Engulf",
                damage="2d6",
                corruption="d4",
                corruption_is_permanent=True,
                riders_on=Trigger.SEVERE,
            ),
            Attack("Numbing reach", Reach.RANGED, "d4", ongoing="Frostbite"),
        ),
        armor="d4",
        modifier=-2,
        attacks_per_turn=2,
    ),
    StandIn(
        "Afterglow",
        "4d8+6",
        "Afterglow. From far off it looks like a lit window.",
        "Company, for good.",
        "Lets you come to it, and touches whoever comes first.",
        (
            Attack(
                "Cold touch",
                damage="2d6",
                corruption="1",
                corruption_is_permanent=True,
                riders_on=Trigger.ATTACKED,
            ),
        ),
        modifier=-2,
    ),
    StandIn(
        "Pilfer fox",
        "d4+1",
        "Beast. White, neat and sitting just out of reach, with your mitten in its mouth.",
        "Anything that smells of fat.",
        "One nips and limps off, while its mate goes through the sled.",
        (Attack("Nip", damage="d4"),),
        modifier=-2,
    ),
    StandIn(
        "Hush owl",
        "2d6",
        "Beast. Wide as a door. No sound is made within a wingspan of it, even by you.",
        "Dogs, and others of that size.",
        "Stoops on the smallest, whose shout nobody hears.",
        (Attack("Talons", damage="d6", hindrance=Hindrance.IMPAIRED, hindrance_rounds=1),),
        modifier=-1,
    ),
    StandIn(
        "Masterless dog",
        "d6+2",
        "Beast. Still in harness, and still keeping its place in a team that is gone.",
        "An order that it knows.",
        "Drags down whoever runs. It stops dead for a driver's call.",
        (Attack("Worry", damage="d4", hindrance=Hindrance.PRONE),),
    ),
    StandIn(
        "Bull walrus",
        "5d8",
        "Beast. A scarred boulder that sighs, beside the only hole for miles.",
        "The hole.",
        "Breaks the ice under the whole party, and gores whoever falls.",
        (
            Attack("Tusks", damage="d10"),
            Attack(
                "Break the ice",
                Reach.RANGED,
                furthest=Band.NEARBY,
                hindrance=Hindrance.PRONE,
                resisted_by="DEX",
                on_all=True,
            ),
        ),
        armor="2",
        modifier=2,
    ),
    StandIn(
        "Barrow mammoth",
        "8d8",
        "Beast. Birches grow on its back. It is taken for a hill until it kneels.",
        "To reach the place where its herd lies.",
        "Tosses one as a warning, and tramples only if it is cut.",
        (Attack("Toss", damage="d6", hindrance=Hindrance.PRONE), Attack("Trample", damage="2d8")),
        armor="2",
        modifier=2,
    ),
    StandIn(
        "Sluice eel",
        "3d6",
        "Beast. Blind, white and as thick as a thigh. The water bulges before it comes.",
        "Whatever is warm and wading.",
        "Coils round a leg and holds on. It lets go of anyone who touches it with fire.",
        (Attack("Coil", damage="d6", hindrance=Hindrance.STUCK, hindrance_rounds=1),),
        armor="1",
    ),
    StandIn(
        "Tallow moth",
        "d4",
        "Beast. Grey, greasy and as broad as two hands. There is never only one.",
        "Your lamp oil.",
        "Settles on the face of whoever holds the light.",
        (Attack("Dust", damage="1", hindrance=Hindrance.DISTRACTED, hindrance_rounds=1),),
        modifier=1,
    ),
    StandIn(
        "Rime spider",
        "2d6",
        "Beast. Clear as an icicle, but for its last meal. Its web looks like frost on a door.",
        "Something warm to lay in.",
        "Webs one from above, and bites only what is stuck.",
        (
            Attack("Fangs", damage="d4", ongoing="Venom"),
            Attack(
                "Web",
                Reach.RANGED,
                furthest=Band.NEARBY,
                hindrance=Hindrance.STUCK,
                hindrance_rounds=2,
            ),
        ),
    ),
    StandIn(
        "Oil runner",
        "2d6",
        "Person. On skis, reeking of seal, with a cask on their back and a price for it.",
        "To be paid, and for oil to stay scarce.",
        "Shoots and glides back. Gives up at once if the cask is threatened.",
        (Attack("Ski pole", damage="d4"), Attack("Crossbow", Reach.RANGED, "d6")),
    ),
    StandIn(
        "Tarred hunter",
        "3d6",
        "Person. Black to the elbows, and casts no breath. No town has let them in for years.",
        "One night by a stove.",
        "Puts the first arrow in your sled, and the second in your leg.",
        (Attack("Longbow", Reach.RANGED, "d8"), Attack("Skinning knife", damage="d4")),
        armor="1",
        modifier=-1,
    ),
    StandIn(
        "Shade-caller",
        "2d6+2",
        "Person. Barefoot in the snow, and listening to someone at your shoulder.",
        "To pass their debt to somebody else.",
        "Stays behind others, stills the best fighter, and offers terms.",
        (
            Attack("Black needle", Reach.RANGED, "d6", corruption="1"),
            Attack(
                "Hold still",
                Reach.RANGED,
                hindrance=Hindrance.PARALYZED,
                hindrance_rounds=1,
                resisted_by="WIS",
            ),
        ),
    ),
    StandIn(
        "Ice cutter",
        "2d8",
        "Person. Huge shoulders, slit goggles, and a saw as long as a sled.",
        "Nobody to see what the gang found in the ice.",
        "Hooks one off their feet for the others. Will not kill for wages.",
        (Attack("Ice saw", damage="d8"), Attack("Hook", damage="d4", hindrance=Hindrance.PRONE)),
        modifier=1,
    ),
    StandIn(
        "Tallyman",
        "6d8+10",
        "Fleshless. A clerk's long coat, hung with notched sticks that click when it is pleased.",
        "To be owed. It cannot lie, or leave a wrong sum standing.",
        "Talks first. Then it reads out everyone's debts, and collects from the strongest.",
        (
            Attack("Collect", damage="d8", corruption="1"),
            Attack("Reckoning", Reach.RANGED, "d4", resisted_by="WIS", on_all=True),
        ),
        (Attack("Interest", damage="d4"),),
        armor="1",
        modifier=-1,
        attacks_per_turn=2,
    ),
    StandIn(
        "Drowned ringer",
        "3d8",
        "Fleshless. A column of black water in a sexton's smock, holding a handbell.",
        "To give the warning that it gave too late.",
        "Tolls until someone runs, and clubs those who stay.",
        (
            Attack("Handbell", damage="d6"),
            Attack(
                "Toll",
                Reach.RANGED,
                hindrance=Hindrance.WEAKENED,
                hindrance_rounds=1,
                resisted_by="CON",
                on_all=True,
            ),
        ),
    ),
    StandIn(
        "Hoar sentinel",
        "4d8",
        "Fleshless. Frost that grew on a guard, and kept the shape when the guard was gone.",
        "The password, which it has forgotten.",
        "Strikes whoever is nearest its door, and never leaves it.",
        (Attack("Rimed fist", damage="d8", ongoing="Frostbite", riders_on=Trigger.SEVERE),),
        armor="2",
        modifier=1,
        attacks_per_turn=2,
    ),
    StandIn(
        "Corpse candle",
        "d6",
        "Fleshless. A small flame at the height of a child's hand, going on ahead.",
        "To be followed off the road.",
        "Keeps its distance, over thin ice, and dazzles whoever turns back.",
        (
            Attack(
                "Dazzle",
                Reach.RANGED,
                "1",
                hindrance=Hindrance.BLINDED,
                hindrance_rounds=1,
                corruption="1",
            ),
        ),
        modifier=-3,
    ),
    StandIn(
        "Creeping Hand",
        "2d6",
        "Shadow. A shadow puppet on the wall, with nobody making it.",
        "A wrist.",
        "Pins one by their own shadow, and squeezes. It needs a lit wall to move on.",
        (
            Attack(
                "Grip",
                damage="d6",
                hindrance=Hindrance.STUCK,
                corruption="1",
                corruption_is_permanent=True,
                riders_on=Trigger.SEVERE,
            ),
        ),
        modifier=-1,
    ),
    StandIn(
        "False Dawn",
        "7d8",
        "Afterglow. A sunrise in the wrong quarter, and the birds are taken in too.",
        "To be greeted.",
        "Blinds all who look, and warms one of them through.",
        (
            Attack(
                "First light",
                Reach.RANGED,
                "2d6",
                corruption="1",
                corruption_is_permanent=True,
                riders_on=Trigger.ATTACKED,
            ),
            Attack(
                "Glare",
                Reach.RANGED,
                hindrance=Hindrance.BLINDED,
                hindrance_rounds=1,
                resisted_by="WIS",
                on_all=True,
            ),
        ),
        modifier=-2,
    ),
)
