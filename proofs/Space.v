(** Only the parameters that the cuts depend on are counted, and one with a finite
    domain may be fixed at each of its values in turn. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Gauss Regions Patterns.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Uses.
Variables (n : nat) (K : idomainType) (tested : {set 'I_n}).
Implicit Types p q : {mpoly K[n]}.

(** Multiplying each other parameter by a new variable shows whether it occurs. *)
Definition stretch : {rmorphism {mpoly K[n]} -> {poly {mpoly K[n]}}} :=
  [rmorphism of mmap [rmorphism of polyC \o @mpolyC n K] (fun i => ('X_i)%:P * if i \in tested then 1 else 'X)].

Definition uses_only p := (size (stretch p) <= 1)%N.

Lemma stretch_constant c : stretch c%:MP = (c%:MP)%:P.
Proof. by rewrite /= mmapC. Qed.

Lemma stretch_parameter i : stretch 'X_i = ('X_i)%:P * if i \in tested then 1 else 'X.
Proof. by rewrite /= mmapX mmap1U. Qed.

Lemma uses_constant c : uses_only c%:MP.
Proof. by rewrite /uses_only stretch_constant size_polyC leq_b1. Qed.

Lemma uses_add p q : uses_only p -> uses_only q -> uses_only (p + q).
Proof. by rewrite /uses_only rmorphD => up uq; rewrite (leq_trans (size_add _ _)) // geq_max up. Qed.

Lemma uses_mul p q : uses_only p -> uses_only q -> uses_only (p * q).
Proof. by rewrite /uses_only rmorphM => /size1_polyC -> /size1_polyC ->; rewrite -polyCM size_polyC leq_b1. Qed.

Lemma uses_product (I : finType) (f : I -> {mpoly K[n]}) (e : I -> nat) :
  (forall i, e i != 0%N -> uses_only (f i)) -> uses_only (\prod_i f i ^+ e i).
Proof.
move=> factors; elim/big_ind: _ => [||i _]; [exact: uses_constant | exact: uses_mul |].
have [->|/factors uf] := eqVneq (e i) 0%N; first exact: uses_constant.
by elim: (e i) => [|k IH]; [apply: uses_constant | rewrite exprS uses_mul].
Qed.

Lemma uses_monomials p : (forall t i, t \in msupp p -> t i != 0%N -> i \in tested) -> uses_only p.
Proof.
move=> occurs; rewrite [p]mpolyE big_seq; elim/big_ind: _ => [||t in_p]; [exact: uses_constant | exact: uses_add |].
rewrite -mul_mpolyC mpolyXE_id uses_mul ?uses_constant // uses_product // => i /(occurs _ _ in_p) is_tested.
by rewrite /uses_only stretch_parameter is_tested mulr1 size_polyC leq_b1.
Qed.

Lemma stretch_at_one p : (stretch p).[1] = p.
Proof.
apply: (@same_on_generators _ _ _ [rmorphism of horner_eval 1 \o stretch] [rmorphism of idfun]) => [c|i].
  by rewrite -[LHS]/((stretch _).[1]) stretch_constant hornerC.
by rewrite -[LHS]/((stretch _).[1]) stretch_parameter hornerCM; case: ifP; rewrite ?hornerC ?hornerX mulr1.
Qed.

Lemma uses_divisor p q : q != 0 -> uses_only (p * q) -> uses_only p.
Proof.
move=> q0; have nonzero : stretch q != 0 by apply: contra_neq q0 => zero; rewrite -[q]stretch_at_one zero horner0.
rewrite /uses_only rmorphM; have [->|p0] := eqVneq (stretch p) 0; first by rewrite size_poly0.
by rewrite size_mul // (polySpred nonzero) addnS; apply/leq_trans/leq_addr.
Qed.

Theorem uses_value (R : ringType) (f g : {rmorphism {mpoly K[n]} -> R}) p :
  (forall c, f c%:MP = g c%:MP) -> {in tested, forall i, f 'X_i = g 'X_i} -> uses_only p -> f p = g p.
Proof.
move=> eq_C eq_X /size1_polyC flat; have -> : p = (stretch p).[0] by rewrite -[LHS]stretch_at_one flat !hornerC.
pose at_zero := [rmorphism of horner_eval 0 \o stretch]; have at_zeroE q : at_zero q = (stretch q).[0] by [].
apply: (@same_on_generators _ _ _ [rmorphism of f \o at_zero] [rmorphism of g \o at_zero]) => [c|i];
  rewrite -[LHS]/(f (at_zero _)) -[RHS]/(g (at_zero _)) at_zeroE; first by rewrite stretch_constant hornerC.
rewrite stretch_parameter hornerCM; case: ifP => [/eq_X same|_]; first by rewrite hornerC mulr1.
by rewrite hornerX mulr0 !rmorph0.
Qed.
End Uses.

Section Space.
Variables (R : realFieldType) (n : nat) (Instance : Type).
Variables (runs : ('I_n -> R) -> Instance -> Prop) (answer : ('I_n -> R) -> Instance -> bool).
Variables (tested finite : {set 'I_n}) (domain : 'I_n -> seq R).

Definition tested_cuts_decide bounds := forall x, exists cuts : seq (cut R n),
  [/\ within (degrees cuts) bounds,
      forall c a b, c \in cuts -> {in tested, a =1 b} -> c.1.@[a] = c.1.@[b] &
      forall a b, runs a x -> runs b x -> replies cuts a = replies cuts b -> answer a x = answer b x].

Definition in_domains := forall a x i, runs a x -> i \in finite -> a i \in domain i.

(** With [finite] empty, every tested parameter is taken as real. *)
Definition space_patterns bounds s :=
  (\prod_(i in finite) size (domain i) * regions #|tested :\: finite| (copies s bounds))%N.

Theorem patterns_in_space delta bounds s :
  cut_count R #|tested :\: finite| delta -> all (geq delta) bounds -> tested_cuts_decide bounds -> in_domains ->
  patterns_at_most runs answer s.+1 (space_patterns bounds s.+1).
Proof.
set real := tested :\: finite => counted small decide domains xs Point point all_run distinct.
have [cuts fits] := fin_all_exists (fun i => decide (xs i)).
have listed a (i : 'I_#|finite|) : (index (point a (enum_val i)) (domain (enum_val i)) < size (domain (enum_val i)))%N.
  by rewrite index_mem (domains _ _ _ (all_run a ord0)) ?enum_valP.
pose key a : {dffun forall i : 'I_#|finite|, 'I_(size (domain (enum_val i)))} := [ffun i => Ordinal (listed a i)].
rewrite -cardsT; apply: (card_by_classes (key := key)) => [U _ /leq_card_in|c _].
  rewrite card_dep_ffun foldrE big_map big_enum [X in _ -> (_ <= X)%N]big_enum_val.
  by under eq_bigr do rewrite card_ord.
pose chart i : {mpoly R[#|real|]} := if [pick j | enum_val j == i] is Some j then 'X_j else (point c i)%:MP.
pose rest a (j : 'I_#|real|) := point a (enum_val j).
have charted a : key a = key c -> {in tested, forall i, (chart i).@[rest a] = point a i}.
  move=> /ffunP same i is_tested; rewrite /chart; case: pickP => [j /eqP <-|not_real]; first by rewrite mevalXU.
  have is_finite : i \in finite.
    apply: contraT => infinite; have is_real : i \in real by rewrite inE infinite.
    by have := not_real (enum_rank_in is_real i); rewrite enum_rankK_in ?eqxx.
  have /(congr1 val) := same (enum_rank_in is_finite i); rewrite !ffunE /= enum_rankK_in // mevalC.
  by move/(congr1 (nth 0 (domain i))); rewrite !nth_index ?(domains _ _ _ (all_run _ ord0)).
pose narrowed i := [seq (substitute chart d.1, d.2) | d : cut R n <- cuts i].
apply: (sample_count (cuts := narrowed) (point := rest)) counted small _ _ => [i|a b].
  have [fit _ _] := fits i; apply: within_trans fit; rewrite /degrees -map_comp; apply: within_map => d.
  by apply: substitute_degree => j; rewrite /chart; case: pickP => [k _|_]; rewrite ?degree_parameter ?degree_constant.
rewrite !inE => /eqP /charted at_a /eqP /charted at_b same; apply: distinct => i.
have [_ ignores] := fits i; apply=> //; apply/eq_in_map => d in_cuts.
have := same i; rewrite /replies -!map_comp => /eq_in_map /(_ d in_cuts).
by rewrite /reply /= !substitute_value (ignores _ _ _ in_cuts at_a) (ignores _ _ _ in_cuts at_b).
Qed.
End Space.
