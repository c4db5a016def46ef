<?xml version="1.0" encoding="UTF-8"?>
<!-- Tacit's citizens. List an edited copy, or a file with only the trees that you add or replace,
     under `trees` in a town's file. `minutes` and times of day are on the game's clock; `seconds`
     and `msec` are real. A node's name is shown as a reason, after the word "because".
     A tree of yours replaces the one here that has its ID, so begin none with Citizen_ by chance. -->
<root BTCPP_format="4" main_tree_to_execute="Citizen">

  <BehaviorTree ID="Citizen">
    <ReactiveFallback>
      <!-- A branch that ends in failure goes on beside whatever else the citizen does. -->
      <ReactiveSequence name="they see or hear a raid">
        <SensedDanger/>
        <RaiseAlarm minutes="30"/>
        <Remember news="raid"/>
        <AlwaysFailure/>
      </ReactiveSequence>

      <ReactiveSequence name="they are under attack">
        <Threatened/>
        <Remember news="raid"/>
        <ForceSuccess>
          <Gesture about="threat"/>
        </ForceSuccess>
        <ReactiveFallback>
          <Point point="danger"/>
          <SubTree ID="Citizen_KeepPost"/>
          <ReactiveSequence name="they stand a fair chance">
            <FairChance/>
            <RaiseAlarm minutes="0"/>
            <CarryOn/>
          </ReactiveSequence>
          <SubTree ID="Flee"/>
        </ReactiveFallback>
      </ReactiveSequence>

      <ReactiveSequence name="they have won the fight">
        <Remembers news="victory" about="self" minutes="10"/>
        <RaiseAlarm minutes="0"/>
        <Do doing="cheer"/>
      </ReactiveSequence>
      <ReactiveSequence name="they have been warned">
        <Saw gesture="danger"/>
        <RaiseAlarm minutes="30"/>
        <AlwaysFailure/>
      </ReactiveSequence>
      <ReactiveSequence name="the alarm has been raised">
        <Alarmed/>
        <ReactiveFallback>
          <Point point="alarm"/>
          <SubTree ID="Citizen_KeepPost"/>
          <SubTree ID="Citizen_StayIndoors"/>
          <Fallback>
            <SubTree ID="Hide"/>
            <Do name="there is no safe way to a roof" doing="hide" seconds="6"/>
          </Fallback>
        </ReactiveFallback>
      </ReactiveSequence>

      <Point point="urgent"/>

      <ReactiveSequence name="it is night">
        <Time from="22:00" to="07:00" vary="45"/>
        <SubTree ID="Bedtime"/>
      </ReactiveSequence>
      <ReactiveSequence name="they have had a short night">
        <Tired minutes="370"/>
        <Time from="00:00" to="18:00"/>
        <SubTree ID="Bedtime"/>
      </ReactiveSequence>

      <!-- These too go on beside whatever else a citizen does. -->
      <Chat percent="2" minutes="10" again_after_hours="18"/>
      <Gossip/>
      <ReactiveSequence name="they have noticed someone">
        <Noticed/>
        <SubTree ID="Citizen_AnswerGesture"/>
        <AlwaysFailure/>
      </ReactiveSequence>
      <ReactiveSequence name="you look at them">
        <LookedAt within="25"/>
        <SubTree ID="Citizen_AnswerLook"/>
        <AlwaysFailure/>
      </ReactiveSequence>
      <ReactiveSequence name="they see you look at something">
        <SawLook/>
        <SubTree ID="Citizen_FollowLook"/>
        <AlwaysFailure/>
      </ReactiveSequence>

      <Sequence name="it is time for breakfast">
        <Time from="05:00" to="10:00"/>
        <Needs need="hunger" at_least="45"/>
        <SubTree ID="Citizen_HaveMeal" minutes="15" inn_from="101"/>
      </Sequence>
      <Sequence name="they are famished">
        <Needs need="hunger" at_least="100"/>
        <SubTree ID="Citizen_HaveMeal" minutes="20" inn_from="101"/>
      </Sequence>

      <ReactiveSequence name="someone close to them has died">
        <Bereaved days="3"/>
        <ReactiveFallback>
          <Sequence>
            <Inverter name="the grave comes before lunch">
              <Sequence>
                <Time from="09:00" to="13:30"/>
                <Due task="mourning"/>
              </Sequence>
            </Inverter>
            <SubTree ID="Citizen_LunchOrSupper" inn_from="101"/>
          </Sequence>
          <SubTree ID="Mourn"/>
        </ReactiveFallback>
      </ReactiveSequence>

      <Point point="day"/>

      <SubTree ID="Citizen_LunchOrSupper" inn_from="40"/>

      <ReactiveSequence name="it is their working day">
        <Has what="dry-work"/>
        <Time from="08:30" to="16:00" vary="30"/>
        <OnDays per_week="6" task="work"/>
        <Fallback>
          <Visit place="work" marker="work"/>
          <Visit place="work" except="drink"/>
          <Visit place="work" doing="work" crowd="true"/>
        </Fallback>
      </ReactiveSequence>
      <ReactiveSequence name="their job cannot wait for dry weather">
        <Is trait="important-job"/>
        <Wet/>
        <Time from="08:30" to="16:00" vary="30"/>
        <OnDays per_week="6" task="work"/>
        <Visit place="work" marker="work" doing="work" crowd="true" in_rain="true"/>
      </ReactiveSequence>

      <Sequence name="a friend is calling on them">
        <HasGuest/>
        <Visit place="home" doing="host" minutes="70" crowd="true"/>
      </Sequence>

      <Sequence name="they have an errand to run">
        <Dry/>
        <Due task="errand" times="1" up_to="3"/>
        <Time from="09:00" to="20:00"/>
        <Inverter>
          <Occupied/>
        </Inverter>
        <!-- An errand to a tavern is for the talk, and not for a drink. -->
        <Fallback>
          <Sequence>
            <Due task="errand" times="1"/>
            <OnDays per_week="3" task="errand"/>
            <Visit place="errand" marker="drink" doing="mingle" minutes="30" vary="15"/>
          </Sequence>
          <Visit place="errand" except="drink" minutes="30" vary="15"/>
          <Visit place="errand" marker="drink" doing="mingle" minutes="30" vary="15"/>
        </Fallback>
        <Tally task="errand"/>
      </Sequence>

      <Point point="spare-time"/>

      <Sequence name="it is wet outside">
        <Wet/>
        <Inverter name="whoever is busy indoors finishes first">
          <Sequence>
            <Occupied/>
            <UnderSoundRoof/>
          </Sequence>
        </Inverter>
        <SubTree ID="Citizen_WaitOutRain"/>
      </Sequence>

      <SubTree ID="Leisure"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Flee">
    <ReactiveSequence name="they cannot win">
      <RaiseAlarm minutes="30"/>
      <ReactiveFallback>
        <!-- A roof keeps off a dragon, but a bandit walks in. -->
        <ReactiveSequence>
          <Impressive/>
          <SubTree ID="Citizen_StayIndoors"/>
        </ReactiveSequence>
        <Fallback>
          <SubTree ID="Hide"/>
          <BreakAway name="there is no safe way to a roof" seconds="2"/>
        </Fallback>
      </ReactiveFallback>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- Such a citizen is a guard, even without the role. -->
  <BehaviorTree ID="Citizen_KeepPost">
    <ReactiveSequence name="they are armed, and their post matters">
      <Is trait="important-job"/>
      <Protected/>
      <CarryOn/>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="Citizen_StayIndoors">
    <ReactiveSequence name="the roof over them is sound">
      <UnderSoundRoof/>
      <Do doing="hide"/>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="Hide">
    <Fallback name="they need a roof over them">
      <Visit place="cover" going="run" doing="hide" flee="true" crowd="true"/>
      <Visit place="hideout" pick="same" going="run" doing="hide" flee="true" crowd="true" in_rain="true"/>
      <Visit place="home" going="run" doing="hide" flee="true" crowd="true" in_rain="true"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Bedtime">
    <Fallback>
      <Visit place="bed" doing="sleep" in_rain="true"/>
      <Visit place="tavern" pick="nearest" marker="sleep"/>
      <Visit place="home" doing="sleep" crowd="true"/>
      <Visit place="tavern" pick="nearest" marker="sleep" doing="sleep" crowd="true"/>
      <Visit place="hideout" pick="nearest" doing="sleep" crowd="true"/>
      <Do doing="sleep"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Citizen_AnswerGesture">
    <Fallback>
      <Sequence>
        <Addressed/>
        <Fallback>
          <Sequence>
            <Saw gesture="taunt"/>
            <Remember news="insult" about="player"/>
            <ForceSuccess>
              <Respond name="you insulted them" with="scowl" seconds="3" again_after="5"/>
            </ForceSuccess>
          </Sequence>
          <Sequence>
            <Saw gesture="hello"/>
            <Opinion at_most="-20"/>
            <Remember news="greeting" about="player"/>
            <ForceSuccess>
              <Respond name="they think ill of you" with="scowl" seconds="2" again_after="20"/>
            </ForceSuccess>
          </Sequence>
          <Sequence>
            <Answer/>
            <ForceSuccess>
              <Sequence>
                <Saw gesture="hello"/>
                <Remember news="greeting" about="player"/>
                <Respond name="you addressed them" with="greet" seconds="2" again_after="15"/>
              </Sequence>
            </ForceSuccess>
          </Sequence>
        </Fallback>
      </Sequence>
      <Sequence>
        <Addressed who="companion"/>
        <Opinion at_least="0"/>
        <Chance percent="50"/>
        <Answer/>
        <ForceSuccess>
          <Sequence>
            <Saw gesture="hello"/>
            <Respond name="you addressed their companion" with="greet" seconds="2" again_after="15"/>
          </Sequence>
        </ForceSuccess>
      </Sequence>
      <Gesture/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Citizen_AnswerLook">
    <Fallback>
      <Point point="looked-at"/>
      <Sequence>
        <LookedAt at_least="stare" within="15"/>
        <ForceSuccess>
          <Sequence>
            <Respond name="you keep staring at them" with="fidget" seconds="4" again_after="12"/>
            <Remember news="stare" about="player"/>
          </Sequence>
        </ForceSuccess>
      </Sequence>
      <Sequence>
        <LookedAt at_least="look" within="6"/>
        <IfThenElse>
          <Opinion at_most="-20"/>
          <Respond name="you came near, and they think ill of you" with="scowl" seconds="2" again_after="60"/>
          <Respond name="you looked at them and came near" with="greet" seconds="2" again_after="120"/>
        </IfThenElse>
      </Sequence>
      <Sequence>
        <Inverter>
          <Responding/>
        </Inverter>
        <Respond name="you looked at them" with="glance" seconds="2" again_after="15"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Citizen_FollowLook">
    <IfThenElse>
      <SawLook at="ware" within="8"/>
      <Respond name="you looked at what they sell" with="offer" towards="sight" seconds="4" again_after="8"/>
      <Respond name="they saw where you looked" with="watch" towards="sight" seconds="3" again_after="30"/>
    </IfThenElse>
  </BehaviorTree>

  <!-- Neither meal breaks into an errand or a pastime. -->
  <BehaviorTree ID="Citizen_LunchOrSupper">
    <Fallback name="they are hungry">
      <Sequence name="it is time for lunch">
        <Time from="12:00" to="14:00" vary="20"/>
        <Needs need="hunger" at_least="30"/>
        <Inverter>
          <Occupied/>
        </Inverter>
        <SubTree ID="Citizen_HaveMeal" minutes="20" _autoremap="true"/>
      </Sequence>
      <Sequence name="it is time for supper">
        <Time from="17:30" to="21:15" vary="20"/>
        <Needs need="hunger" at_least="42"/>
        <Inverter>
          <Occupied/>
        </Inverter>
        <SubTree ID="Citizen_HaveMeal" minutes="25" _autoremap="true"/>
      </Sequence>
    </Fallback>
  </BehaviorTree>

  <!-- `inn_from` is the need of company from which a citizen with a home eats out; 101 is never. -->
  <BehaviorTree ID="Citizen_HaveMeal">
    <Fallback name="they are hungry">
      <Sequence name="they would like company">
        <Dry/>
        <Needs need="company" at_least="{inn_from}"/>
        <Visit place="tavern" pick="nearest" marker="eat" doing="eat" minutes="{minutes}" vary="4" crowd="true"/>
      </Sequence>
      <Visit place="home" doing="eat" minutes="{minutes}" vary="4" crowd="true"/>
      <Visit place="tavern" pick="nearest" marker="eat" doing="eat" minutes="{minutes}" vary="4" crowd="true"/>
      <Visit place="hideout" pick="nearest" doing="eat" minutes="{minutes}" crowd="true"/>
      <Do doing="eat" minutes="{minutes}"/>
    </Fallback>
  </BehaviorTree>

  <BehaviorTree ID="Citizen_WaitOutRain">
    <ReactiveSequence name="they are waiting for dry weather">
      <Wet/>
      <IfThenElse>
        <UnderSoundRoof/>
        <Fallback>
          <Sequence>
            <Time from="08:30" to="20:00"/>
            <RandomChoice weights="3;2;2;1;2">
              <Visit place="home" doing="tidy" minutes="45" vary="15" crowd="true"/>
              <Visit place="home" doing="sit" minutes="45" vary="15" crowd="true"/>
              <Visit place="home" doing="play" minutes="45" vary="15" crowd="true"/>
              <Visit place="tavern" pick="nearest" doing="mingle" minutes="60" vary="20" crowd="true"/>
              <Visit name="a friend is at home" place="friend" doing="visit" minutes="45" crowd="true"/>
            </RandomChoice>
          </Sequence>
          <Visit place="home" doing="sit" minutes="30" vary="10" crowd="true"/>
          <Do doing="shelter" minutes="30"/>
        </Fallback>
        <Fallback>
          <Visit place="home" doing="shelter" minutes="30" vary="10" crowd="true"/>
          <Visit place="tavern" pick="nearest" doing="shelter" minutes="30" vary="10" crowd="true"/>
          <Visit place="hideout" pick="nearest" doing="shelter" crowd="true"/>
        </Fallback>
      </IfThenElse>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="Mourn">
    <ReactiveFallback name="they are in mourning">
      <ReactiveSequence name="they visit the grave each day">
        <Time from="09:00" to="18:00" vary="30"/>
        <Due task="mourning"/>
        <Sequence>
          <Visit place="grave" pick="mourned" doing="mourn" minutes="60" vary="20" crowd="true"/>
          <Tally task="mourning"/>
        </Sequence>
      </ReactiveSequence>
      <Visit place="home" doing="mourn" crowd="true"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Citizen_IsUntroubled">
    <Inverter name="nobody plays or mingles so soon after a raid or a death">
      <Fallback>
        <Remembers news="raid" minutes="360"/>
        <Remembers news="death" minutes="720"/>
      </Fallback>
    </Inverter>
  </BehaviorTree>

  <!-- The needs are weighed once, and the wide margin then lets a pastime run to its end. -->
  <BehaviorTree ID="Leisure">
    <Fallback name="they have time to spare">
      <Sequence>
        <Time from="06:00" to="21:00"/>
        <Gauge need="company" level="{company}"/>
        <Gauge need="pleasure" level="{pleasure}"/>
        <UtilitySelector scores="pleasure + company; company; pleasure; 60; 25" margin="1000">
          <Sequence name="they fancy an evening's drink">
            <Time from="18:00" to="20:45"/>
            <OnDays per_week="4" task="errand"/>
            <Visit place="tavern" pick="same" marker="drink" doing="drink" minutes="70" vary="25" crowd="true"/>
          </Sequence>
          <Sequence name="they want company">
            <Time from="09:00" to="20:30"/>
            <Fallback>
              <Visit name="a friend is at home" place="friend" doing="visit" minutes="45" crowd="true"/>
              <Sequence>
                <SubTree ID="Citizen_IsUntroubled"/>
                <Fallback>
                  <Visit place="square" doing="mingle" minutes="35" vary="15" crowd="true"/>
                  <Visit place="tavern" pick="same" doing="mingle" minutes="35" vary="15" crowd="true"/>
                </Fallback>
              </Sequence>
            </Fallback>
          </Sequence>
          <Sequence name="they want some pleasure">
            <Time from="09:00" to="19:30"/>
            <SubTree ID="Citizen_IsUntroubled"/>
            <RandomChoice weights="2;2;1">
              <Sequence>
                <Visit place="square" doing="play" minutes="20" vary="10" crowd="true"/>
                <ForceSuccess>
                  <Sequence>
                    <Chance percent="50"/>
                    <Gesture about="leisure"/>
                  </Sequence>
                </ForceSuccess>
                <Do doing="play" minutes="15"/>
              </Sequence>
              <Visit place="quiet" doing="stroll" minutes="35" vary="10" crowd="true"/>
              <Visit place="view" doing="stroll" minutes="35" vary="10" crowd="true"/>
            </RandomChoice>
          </Sequence>
          <Sequence name="they are weary">
            <Needs need="rest" at_least="70"/>
            <Visit place="home" doing="rest" minutes="50" vary="20" crowd="true"/>
          </Sequence>
          <RandomChoice name="they want for nothing" weights="4;2;1;6">
            <Visit place="home" doing="tidy" minutes="45" vary="15" crowd="true"/>
            <Visit place="home" doing="sit" minutes="40" vary="15" crowd="true"/>
            <Sequence name="the house needs water">
              <Has what="home"/>
              <Time from="06:00" to="19:00"/>
              <Visit place="well" pick="nearest" doing="fill" minutes="8" crowd="true"/>
              <Visit place="home" going="carry" doing="tidy" minutes="40" vary="15" crowd="true"/>
            </Sequence>
            <Sequence name="a friend is at home">
              <Time from="09:00" to="20:30"/>
              <Visit place="friend" doing="visit" minutes="45" crowd="true"/>
            </Sequence>
          </RandomChoice>
        </UtilitySelector>
      </Sequence>
      <Visit place="home" doing="rest" minutes="45" crowd="true"/>
      <Visit place="tavern" pick="nearest" doing="rest" minutes="45" crowd="true"/>
      <CarryOn/>
    </Fallback>
  </BehaviorTree>

  <!-- Roles. Each is a layer, which lays branches over the points of Citizen. -->

  <BehaviorTree ID="cautious">
    <Layer>
      <Branch point="danger">
        <ReactiveSequence name="they are cautious, and nothing protects them">
          <Impressive/>
          <Inverter>
            <Protected/>
          </Inverter>
          <SubTree ID="Flee"/>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="wizard">
    <Layer>
      <Branch point="danger">
        <Sequence name="they are hurt, and have the mana to heal">
          <HealthAtMost percent="50"/>
          <ManaAbove percent="30"/>
          <BreakAway seconds="3"/>
          <Do doing="heal" seconds="1"/>
          <Do doing="ward" seconds="1"/>
        </Sequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="hunter">
    <Layer>
      <Branch point="day">
        <ReactiveSequence name="it is one of their mornings to hunt">
          <Dry/>
          <Time from="05:00" to="12:00"/>
          <OnDays per_week="3" task="hunt"/>
          <Due task="hunt" times="2" up_to="3"/>
          <ReactiveFallback>
            <Sequence name="they have sighted prey">
              <Quarry/>
              <Do doing="shoot" minutes="3"/>
              <Do doing="skin" minutes="10"/>
              <Do doing="butcher" minutes="10"/>
              <Tally task="hunt"/>
            </Sequence>
            <Visit name="they have not yet found enough" place="hunting" doing="track" minutes="30" vary="10" crowd="true"/>
          </ReactiveFallback>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="chores">
    <Layer>
      <Branch point="day">
        <ReactiveSequence>
          <Dry/>
          <Time from="06:00" to="14:00"/>
          <Due task="chore" times="1" up_to="2"/>
          <Sequence name="the animals need water">
            <Visit place="well" pick="nearest" doing="fill" minutes="5" crowd="true"/>
            <Visit place="trough" pick="nearest" going="carry" doing="empty" minutes="3" crowd="true"/>
            <Tally task="chore"/>
          </Sequence>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="rambler">
    <Layer>
      <Branch point="day">
        <ReactiveSequence name="it is one of their days to ramble">
          <Dry/>
          <Time from="10:00" to="17:00" vary="45"/>
          <OnDays per_week="2" task="ramble"/>
          <Due task="ramble"/>
          <Sequence>
            <RandomChoice weights="2;2;1">
              <Visit place="view" doing="admire" minutes="60" vary="30" crowd="true"/>
              <Visit place="herbs" doing="gather" minutes="60" vary="30" crowd="true"/>
              <Visit name="they feel like seeing another town" place="market" pick="neighbour" doing="visit" minutes="60" vary="20" crowd="true"/>
            </RandomChoice>
            <Tally task="ramble"/>
          </Sequence>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="lover">
    <Layer>
      <Branch point="day">
        <ReactiveSequence name="they are meeting their lover">
          <Time from="18:30" to="20:45"/>
          <OnDays per_week="3" task="tryst" with_partner="true"/>
          <Has what="partner"/>
          <IfThenElse>
            <Is trait="forbidden-romance"/>
            <Visit place="secluded" pick="partner" doing="court" crowd="true"/>
            <Visit place="quiet" pick="partner" doing="court" crowd="true"/>
          </IfThenElse>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="mercenary">
    <Layer>
      <Branch point="spare-time">
        <ReactiveSequence name="they have not yet trained today">
          <Time from="08:00" to="21:00"/>
          <OnDays per_week="5" task="training"/>
          <Due task="training"/>
          <Sequence>
            <Visit place="training" doing="train" minutes="50" vary="10" crowd="true"/>
            <Tally task="training"/>
          </Sequence>
        </ReactiveSequence>
      </Branch>
    </Layer>
  </BehaviorTree>

  <BehaviorTree ID="guard">
    <Layer>
      <Branch point="danger">
        <CarryOn name="a guard stands, whatever the odds"/>
      </Branch>
      <Branch point="alarm">
        <CarryOn name="a guard turns out"/>
      </Branch>
    </Layer>
  </BehaviorTree>

  <TreeNodesModel>
    <Condition ID="Time">
      <input_port name="from" type="TimeOfDay"/>
      <input_port name="to" type="TimeOfDay">It may be past midnight.</input_port>
      <input_port name="vary" type="Amount" default="0">Minutes by which each end moves, for each citizen and day.</input_port>
    </Condition>
    <Condition ID="OnDays">
      <input_port name="per_week" type="DaysAWeek"/>
      <input_port name="task" type="Task">Each task has its own days.</input_port>
      <input_port name="with_partner" type="bool" default="false">Partners get the same days.</input_port>
    </Condition>
    <Condition ID="Chance">
      <input_port name="percent" type="Percent">Drawn afresh on each tick.</input_port>
    </Condition>
    <Condition ID="Weather">
      <input_port name="is" type="Weather"/>
    </Condition>
    <Condition ID="Dry"/>
    <Condition ID="Wet"/>
    <Condition ID="Has">
      <input_port name="what" type="Belonging">home, bed, work, dry-work (on which no rain or snow now falls) or (a living) partner</input_port>
    </Condition>
    <Condition ID="Is">
      <input_port name="trait" type="Trait"/>
    </Condition>
    <Condition ID="Due">
      <input_port name="task" type="Task"/>
      <input_port name="times" type="Quota" default="1">Today's quota of Tally.</input_port>
      <input_port name="up_to" type="Quota" default="0">If larger, each day's quota is drawn between the two.</input_port>
    </Condition>
    <Condition ID="Tired">
      <input_port name="minutes" type="Amount">Has slept less than this since 18:00.</input_port>
    </Condition>
    <Condition ID="Threatened"/>
    <Condition ID="FairChance">
      <input_port name="percent" type="Amount" default="70">Own level, scaled by health and resistance, as a share of the aggressor's.</input_port>
    </Condition>
    <Condition ID="Impressive"/>
    <Condition ID="Protected"/>
    <Condition ID="HealthAtMost">
      <input_port name="percent" type="Percent"/>
    </Condition>
    <Condition ID="ManaAbove">
      <input_port name="percent" type="Percent"/>
    </Condition>
    <Condition ID="Alarmed"/>
    <Condition ID="Bereaved">
      <input_port name="days" type="Amount"/>
    </Condition>
    <Condition ID="Quarry"/>
    <Condition ID="Noticed"/>
    <Condition ID="Saw">
      <input_port name="gesture" type="Meaning"/>
    </Condition>
    <Condition ID="PartnerIs">
      <input_port name="doing" type="Activity"/>
    </Condition>
    <Condition ID="SensedDanger"/>
    <Condition ID="UnderSoundRoof"/>
    <Condition ID="HasGuest"/>
    <Condition ID="Occupied"/>
    <Condition ID="Responding"/>
    <Condition ID="Needs">
      <input_port name="need" type="Need"/>
      <input_port name="at_least" type="Amount" default="50">A need runs from 0 to 100.</input_port>
    </Condition>
    <Condition ID="Remembers">
      <input_port name="news" type="News"/>
      <input_port name="about" type="Subject" default="anyone">anyone, player or self</input_port>
      <input_port name="minutes" type="Amount" default="0">How recent it must be. With 0, any age will do.</input_port>
      <input_port name="first_hand" type="bool" default="false">Whether hearsay is left out.</input_port>
    </Condition>
    <Condition ID="Opinion">
      <input_port name="at_least" type="int" default="-100">Its opinion of the player runs from -100 to 100.</input_port>
      <input_port name="at_most" type="int" default="100"/>
    </Condition>
    <Condition ID="LookedAt">
      <input_port name="at_least" type="Regard" default="glance">glance, look or stare</input_port>
      <input_port name="within" type="Amount" default="0">Metres from the player. With 0, any distance will do.</input_port>
    </Condition>
    <Condition ID="SawLook">
      <input_port name="at" type="Sight" default="anything">anything, or a ware of the shop that it is keeping</input_port>
      <input_port name="within" type="Amount" default="0">Metres from the player to that thing.</input_port>
    </Condition>
    <Condition ID="Addressed">
      <input_port name="who" type="Addressee" default="self">Whom the gesture just seen was for: self, or its companion.</input_port>
    </Condition>
    <Action ID="Visit">
      <input_port name="place" type="Destination">A kind of place, the citizen's own home, work, bed or errand, the home of a friend who is in, or the nearest cover from a danger.</input_port>
      <input_port name="pick" type="Pick" default="random">random, same, nearest, neighbour, partner, or mourned (the grave of whom it mourns)</input_port>
      <input_port name="marker" type="ActivityOrAny" default="any">any leaves beds and work markers alone.</input_port>
      <input_port name="doing" type="ActivityOrAny" default="any">any takes the marker's activity.</input_port>
      <input_port name="going" type="Activity" default="walk"/>
      <input_port name="minutes" type="Amount" default="0">0 stays until interrupted.</input_port>
      <input_port name="vary" type="Amount" default="0"/>
      <input_port name="in_rain" type="bool" default="false">Whether a place in the open will do in rain or snow.</input_port>
      <input_port name="crowd" type="bool" default="false">Whether to go when no marker is free.</input_port>
      <input_port name="flee" type="bool" default="false">Gives the order to flee, and refuses any place that lies towards the danger.</input_port>
      <input_port name="except" type="Activity" default="idle">Markers for this are left alone. idle leaves none.</input_port>
    </Action>
    <Action ID="Do">
      <input_port name="doing" type="Activity"/>
      <input_port name="minutes" type="Amount" default="0"/>
      <input_port name="seconds" type="Amount" default="0">With neither, it lasts until interrupted.</input_port>
    </Action>
    <Action ID="BreakAway">
      <input_port name="seconds" type="Amount" default="0"/>
    </Action>
    <Action ID="CarryOn"/>
    <Action ID="Tally">
      <input_port name="task" type="Task"/>
    </Action>
    <Action ID="RaiseAlarm">
      <input_port name="minutes" type="Amount"/>
    </Action>
    <Action ID="Chat">
      <input_port name="percent" type="Percent" default="2">The chance of trying, at each decision.</input_port>
      <input_port name="minutes" type="Amount" default="10"/>
      <input_port name="again_after_hours" type="Hours" default="18"/>
    </Action>
    <Action ID="Gesture">
      <input_port name="about" type="Occasion" default="noticed"/>
    </Action>
    <Action ID="Answer"/>
    <Action ID="Gauge">
      <input_port name="need" type="Need"/>
      <output_port name="level" type="int">From 0 to 100.</output_port>
    </Action>
    <Action ID="Satisfy">
      <input_port name="need" type="Need"/>
      <input_port name="by" type="int" default="100">Less than 0 raises it.</input_port>
    </Action>
    <Action ID="Remember">
      <input_port name="news" type="News"/>
      <input_port name="about" type="Subject" default="anyone">self, or the player who has just gestured or looked</input_port>
    </Action>
    <Action ID="Gossip"/>
    <Action ID="Respond">
      <input_port name="with" type="Activity"/>
      <input_port name="towards" type="Facing" default="player">player, or the sight that the player was seen to look at</input_port>
      <input_port name="seconds" type="Amount" default="2"/>
      <input_port name="again_after" type="Amount" default="15">Seconds until this node will respond again.</input_port>
    </Action>

    <!-- Tacit's own nodes, declared for the editor. -->
    <Action ID="Point">
      <input_port name="point"/>
    </Action>
    <Control ID="Layer"/>
    <Decorator ID="Branch">
      <input_port name="point"/>
    </Decorator>
    <Control ID="RandomChoice">
      <input_port name="weights" default=""/>
    </Control>
    <Control ID="FallbackWithMemory"/>
    <Control ID="UtilitySelector">
      <input_port name="scores"/>
      <input_port name="margin" type="double" default="0.1"/>
    </Control>
    <Decorator ID="Cooldown">
      <input_port name="msec" type="unsigned int"/>
    </Decorator>
  </TreeNodesModel>
</root>
