import { wordsOf } from "./words.js";

/** What search knows of a language. It is used on the query alone: the index holds words as they were written. */
export interface Language {
  /** Questions are mostly these, and they say nothing of which note is meant. */
  fillers: Set<string>;
  /** Two words are forms of one if they differ only in these. */
  endings: Set<string>;
  /** Endings that make a related word, such as a noun of a verb. */
  derivations: Set<string>;
  /** What a participle may put before the stem. */
  opening?: string;
}

function language(fillers: string, endings: string, derivations: string, opening?: string): Language {
  const setOf = (words: string) => new Set(wordsOf(words));
  return {
    fillers: setOf(fillers),
    endings: setOf(endings).add(""),
    derivations: setOf(derivations),
    opening,
  };
}

const ENGLISH = language(
  `a about also am an and any are as at be been but by can could did do does doesn doing don for from get had has have
  how i if in into is isn it its just know me my need of on or our please possible should so some something tell than
  that the their them then there these they this those to want was way we were what when where whether which who whom
  whose why will with would you your`,
  "e s es ed ing y ies ied",
  "er ers or ors ion ions ation ations ate ated ates ating ically ic ical ly al ally able ible ive ity ment ments ness ize ized ise ance ence ent ant",
);

const RUSSIAN = language(
  `а бы был была были было в вы где да для до его её если есть же за зачем и из или их к как какая какие каким какой
  кто когда ли мне мной могу мое моей моем мои моих мой можно мою моя мы на надо нужно не о об он она они от по почему
  при с свой свои своё сделать делать сколько со так такое то у хочу чем через что чтобы это этот я`,
  `а я ы и у ю е о ь й ом ем ой ей ам ям ах ях ов ев ами ями ью ий ия ию ии ие ием ией иях иям иями ый ая яя ое ее ые ую
  юю ого его ому ему ым им ых их ыми ими ть ать ять еть ить ться аться яться иться ет ит ут ют ат ят ешь ишь ете ите ает
  яет ают яют аю яю ается яется аются яются ется ится ются ятся айте яйте ал ял ил ел ала ила али или ало ило л ла ли`,
  `ок ка ки ку ке кой ков ках ками ание ания ании ение ения ению ении ений ением ация ации ацию ацией ировать ируется
  ируются ирование ирования овать ует уют ование ования ивать ывать ен ена ено ены ан ана ано аны енный енная енное
  енные енную енного енных анный анная анные анных ный ная ное ные ную ного ных лять ляет ление ления`,
);

const LATIN_SCRIPT = [
  ENGLISH,
  language(
    `aber als am an auch auf aus bei bin da damit das dass dem den der des die du ein eine einem einen einer eines es für
    gibt habe haben hat ich ihr im in ist kann kannst können lässt man mein meine meinem meinen meiner meines mich mir
    mit möchte muss nach ob oder sich sie sind so soll tun um und vom von wann warum was welche welcher welches wenn wer
    werden wie wird wo wurde zu zum zur`,
    "e en n er ern es s em t et st te ten ter tes tem ete eten eter etes",
    "ung ungen bar lich liche ieren iert iere ierte ierten ierung ion ionen ation end ende",
    "ge",
  ),
  language(
    `à ai au aux avec c ce ces cette comment d dans de des du elle en est et faire il j je l la le les ma me mes mon ne
    ou où par pas peut peux pour pourquoi puis qu quand que quel quelle quels qui quoi sa se ses son sont sur un une`,
    "e s es x er ez ent ons ait ant ée ées ir is it re al ale ales aux",
    "ion ions ation ations ement ements age able eur eurs ité",
  ),
  language(
    `a al como con cual cuando de del donde el en es esta este hacer hay la las lo los me mi mis o para por puede puedo
    que quien quiero se son su sus un una y`,
    "a o e s as os es ar er ir an en ado ada ados adas ido ida idos idas ando iendo amos aron",
    "ación aciones ción ciones miento mente able dor idad",
  ),
  language(
    `a al alla che chi ci come con cosa da dei del della di dove e fare gli i il in l la le lo mi mia mie miei mio nel
    nella per perché posso può qual quale quando si sono su un una uno`,
    "a o e i he hi are ere ire ano ono ato ata ati ate ito ita iti ite uto ando endo iamo",
    "azione azioni zione zioni amento amenti mente abile ità",
  ),
  language(
    `a ao as com como da das de do dos e em eu fazer meu meus minha minhas na nas no nos o onde os ou para pode por
    porque posso qual quando que quem quero se um uma`,
    "a o e s as os es ar er ir am em ado ada ados adas ido ida idos idas ando endo ão ões al ais",
    "ação ações ção ções mento mente ável dor idade",
  ),
  language(
    `aan als bij dat de die dit een en er heb het hoe ik in is je kan kun met mijn moet naar of om op te van voor waar
    waarom wanneer wat welke wie wil wordt zijn`,
    "e en s t d de te den ten",
    "ing ingen baar lijk heid eren eert atie",
    "ge",
  ),
  language(
    "a aby czy co dla dlaczego do gdzie i jak jaki jakie jest kiedy mogę moje mój można na o od po się są to w z za że",
    "a e i o u y ie em om ow ów ach ami ego emu ej ych ich ym im ymi ać ić yć eć uje uję ują",
    "anie ania enie enia ować owanie owania owy owa owe any ane ony one",
  ),
];

export interface Reading {
  /** Whose endings apply. */
  languages: Language[];
  /** Present when the words leave little doubt. */
  likely?: Language;
}

/** Tells a query's language by its script and its filler words. */
export function languagesOf(words: string[]): Reading {
  if (words.some((word) => /\p{sc=Cyrillic}/u.test(word))) return { languages: [RUSSIAN, ENGLISH], likely: RUSSIAN };
  const counts = LATIN_SCRIPT.map(({ fillers }) => words.filter((word) => fillers.has(word)).length);
  const most = Math.max(...counts);
  if (most === 0) return { languages: [ENGLISH] };
  const best = LATIN_SCRIPT[counts.indexOf(most)] as Language;
  // One word may be chance: "die" and "pour" are English too.
  return best === ENGLISH || most > 1 ? { languages: [best], likely: best } : { languages: [best, ENGLISH] };
}
