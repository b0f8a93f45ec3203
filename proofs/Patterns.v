(** From cuts to the number of patterns of answers, with or without rounds, and
    from that number to the dimension. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Dimension Regions.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Patterns.
Variables (Parameters Instance : Type).
Variables (runs : Parameters -> Instance -> Prop) (answer : Parameters -> Instance -> bool).

(** Parameters with pairwise different answers on s instances number at most [most]. *)
Definition patterns_at_most s most :=
  forall (xs : 'I_s -> Instance) (Point : finType) (point : Point -> Parameters),
    (forall a i, runs (point a) (xs i)) ->
    (forall a b, (forall i, answer (point a) (xs i) = answer (point b) (xs i)) -> a = b) ->
    (#|Point| <= most)%N.

Theorem dimension_of_patterns s most :
  patterns_at_most s most -> (most < 2 ^ s)%N -> vc_dimension_below runs answer s.
Proof.
move=> few; rewrite ltnNge => /negP outgrows; apply: none_shattered => xs all_labels.
have [point fits] := fin_all_exists (fun label : {ffun 'I_s -> bool} => all_labels label).
apply: outgrows; have := few xs _ point; rewrite card_ffun card_bool card_ord.
apply=> [a i|a b same]; first by have [] := fits a i.
by apply/ffunP => i; have [[_ <-] [_ <-]] := (fits a i, fits b i).
Qed.
End Patterns.

(** The first release counts the sign patterns of polynomials instead of cuts. *)
Theorem patterns_of_signs (R : realFieldType) n Instance (runs : _ -> _ -> Prop) answer delta polynomials s :
  basu_pollack_roy R n delta ->
  (forall x : Instance, exists tested : seq {mpoly R[n]},
    [/\ (size tested <= polynomials)%N, {in tested, forall p, degree p <= delta}%N &
        forall a b, runs a x -> runs b x ->
          {in tested, forall p, Num.sg p.@[a] = Num.sg p.@[b]} -> answer a x = answer b x]) ->
  patterns_at_most runs answer s (pattern_bound n delta (s * polynomials)).
Proof.
move=> counted decide xs Point point all_run distinct.
have [tested fits] := fin_all_exists (fun i => decide (xs i)).
have := counted _ _ (fun ij : 'I_s * 'I_polynomials => (tested ij.1)`_ij.2) point.
rewrite card_prod !card_ord; apply=> [[i j] /=|a b same].
  have [_ small _] := fits i; have [inside|outside] := ltnP j (size (tested i)).
    exact/small/mem_nth.
  by rewrite nth_default // degree_constant.
apply: distinct => i; have [few _] := fits i; apply=> // _ /(nthP 0) [j inside <-].
exact: (same (i, Ordinal (leq_trans inside few))).
Qed.

(** A set falls into at most [most] classes, each of at most [each] members. *)
Lemma card_by_classes (Point : finType) (T : eqType) (key : Point -> T) (S : {set Point}) most each :
  (forall U : {set Point}, U \subset S -> {in U &, injective key} -> #|U| <= most)%N ->
  (forall a, a \in S -> #|[set b in S | key b == key a]| <= each)%N ->
  (#|S| <= most * each)%N.
Proof.
move=> few small; pose first a := odflt a [pick b in S | key b == key a].
have firstP a : a \in S -> first a \in S /\ key (first a) = key a.
  by rewrite /first; case: pickP => [b /andP[? /eqP]|].
have first_eq a b : a \in S -> key a = key b -> first a = first b.
  by move=> aS same; rewrite /first -same; case: pickP => // /(_ a); rewrite aS eqxx.
rewrite -sum1_card (partition_big_imset first) /=.
apply: (@leq_trans (\sum_(c in first @: S) each)).
  apply: leq_sum => _ /imsetP[a aS ->]; apply: leq_trans (small _ aS); rewrite sum1dep_card.
  apply/subset_leq_card/subsetP => b; rewrite !inE => /andP[bS /eqP same].
  by rewrite bS -(firstP _ bS).2 same (firstP _ aS).2 eqxx.
rewrite sum_nat_const leq_mul // few //; first by apply/subsetP => _ /imsetP[a /firstP[? _] ->].
move=> _ _ /imsetP[a aS ->] /imsetP[b bS ->].
by rewrite (firstP _ aS).2 (firstP _ bS).2; apply: first_eq.
Qed.

Section Cuts.
Variables (R : realFieldType) (n : nat).

(** The question "h > 0" if the flag is set, and otherwise "h >= 0". *)
Definition cut := ({mpoly R[n]} * bool)%type.
Definition reply (a : 'I_n -> R) (c : cut) := if c.2 then 0 < c.1.@[a] else 0 <= c.1.@[a].
Definition replies (cuts : seq cut) a := map (reply a) cuts.
Definition degrees (cuts : seq cut) := map (fun c : cut => degree c.1) cuts.

(** The cited count, for cuts of degree at most [delta]: points with pairwise
    different replies number at most [regions]. *)
Definition cut_count (delta : nat) : Prop :=
  forall (cuts : seq cut) (Point : finType) (point : Point -> 'I_n -> R),
    all (geq delta) (degrees cuts) -> injective (fun a => replies cuts (point a)) ->
    (#|Point| <= regions n (degrees cuts))%N.

(** The degrees of the cuts of s instances together. *)
Definition copies s (bounds : seq nat) := flatten (nseq s bounds).

Lemma within_copies (I : Type) (cuts : I -> seq cut) bounds (all_i : seq I) :
  (forall i, within (degrees (cuts i)) bounds) ->
  within (degrees (flatten (map cuts all_i))) (copies (size all_i) bounds).
Proof. by move=> fit; elim: all_i => //= i all_i; rewrite /degrees map_cat; apply: within_cat (fit i). Qed.

Lemma within_largest delta s found bounds :
  all (geq delta) bounds -> within found (copies s bounds) -> all (geq delta) found.
Proof.
have none l : all (geq delta) l = (count (ltn delta) l == 0%N).
  by rewrite eqn0Ngt -has_count -all_predC; apply: eq_all => d /=; rewrite leqNgt.
rewrite !none -!leqn0 => small /(_ delta) /leq_trans; apply.
by elim: s => //= s; rewrite /copies /= count_cat -{2}[0%N]addn0; apply: leq_add.
Qed.

(** Each instance has its own cuts, and one list of degrees covers them all. *)
Lemma sample_count delta bounds s (cuts : 'I_s -> seq cut) (Point : finType) (point : Point -> 'I_n -> R)
    (U : {set Point}) :
  cut_count delta -> all (geq delta) bounds -> (forall i, within (degrees (cuts i)) bounds) ->
  {in U &, forall a b, (forall i, replies (cuts i) (point a) = replies (cuts i) (point b)) -> a = b} ->
  (#|U| <= regions n (copies s bounds))%N.
Proof.
move=> counted small /(within_copies (enum 'I_s)); rewrite size_enum_ord => fits distinct.
apply: leq_trans (regions_monotone n fits); rewrite -card_sig.
apply: (counted _ _ (point \o val)) => [|a b /eq_in_map same]; first exact: within_largest fits.
apply/val_inj/distinct; try exact: valP.
by move=> i; apply/eq_in_map => c in_cuts; apply/same/flatten_mapP; exists i; rewrite ?mem_enum.
Qed.

Variables (Instance : Type) (runs : ('I_n -> R) -> Instance -> Prop).
Variable answer : ('I_n -> R) -> Instance -> bool.

(** The cuts may depend on the instance, and on the finitely many parameters
    that are to be told apart, as a small enough threshold does. *)
Definition cuts_decide bounds :=
  forall x (Point : finType) (point : Point -> 'I_n -> R), (forall a, runs (point a) x) ->
    exists2 cuts, within (degrees cuts) bounds &
      forall a b, replies cuts (point a) = replies cuts (point b) -> answer (point a) x = answer (point b) x.

Theorem patterns_of_cuts delta bounds s :
  cut_count delta -> all (geq delta) bounds -> cuts_decide bounds ->
  patterns_at_most runs answer s (regions n (copies s bounds)).
Proof.
move=> counted small decide xs Point point all_run distinct.
have [cuts fit decides] := fin_all_exists2 (fun i => decide (xs i) _ point (all_run^~ i)).
rewrite -cardsT; apply: (sample_count (point := point)) counted small fit _ => a b _ _ same.
by apply: distinct => i; apply: decides.
Qed.

(** [history j x a] is the outcomes of the first j rounds. Once they are known,
    the cuts of round j are fixed, and their replies give the next history. *)
Record in_rounds (History : Type) (history : nat -> Instance -> ('I_n -> R) -> History)
    (rounds : nat) (bounds : nat -> seq nat) : Prop := InRounds {
  first_history : forall x a b, history 0%N x a = history 0%N x b;
  next_history : forall j x past, (j < rounds)%N ->
    exists2 cuts, within (degrees cuts) (bounds j) &
      forall a b, runs a x -> runs b x -> history j x a = past -> history j x b = past ->
        replies cuts a = replies cuts b -> history j.+1 x a = history j.+1 x b;
  last_history : forall x a b, runs a x -> runs b x ->
    history rounds x a = history rounds x b -> answer a x = answer b x }.

Theorem patterns_of_rounds delta History history rounds bounds s :
  cut_count delta -> (forall j, all (geq delta) (bounds j)) -> @in_rounds History history rounds bounds ->
  patterns_at_most runs answer s (\prod_(0 <= j < rounds) regions n (copies s (bounds j)))%N.
Proof.
move=> counted small [first next last] xs Point point all_run distinct.
pose agree j (S : {set Point}) :=
  {in S &, forall a b i, history j (xs i) (point a) = history j (xs i) (point b)}.
suff group k j S : (j + k = rounds)%N -> agree j S ->
    (#|S| <= \prod_(j <= l < rounds) regions n (copies s (bounds l)))%N.
  by rewrite -cardsT; apply: (group rounds) => // a b _ _ i; apply: first.
elim: k j S => [|k IH] j S.
  rewrite addn0 => -> same; rewrite big_geq //; apply/card_le1_eqP => a b aS bS.
  by apply: distinct => i; apply: last; last apply: same.
move=> total same; have lt_j : (j < rounds)%N by rewrite -total addnS ltnS leq_addr.
have [->|[c cS]] := set_0Vmem S; first by rewrite cards0.
have [cuts fit decides] := fin_all_exists2 (fun i => next j (xs i) (history j (xs i) (point c)) lt_j).
rewrite big_ltn //; apply: (card_by_classes (key := fun a => [ffun i => replies (cuts i) (point a)])).
  move=> U _ inj; apply: (sample_count (point := point)) counted (small j) fit _ => a b aU bU alike.
  by apply: inj => //; apply/ffunP => i; rewrite !ffunE.
move=> d _; apply: IH => [|a b]; first by rewrite addSnnS.
rewrite !inE => /andP[aS /eqP <-] /andP[bS /eqP /ffunP alike] i.
by apply: decides; try exact: same; last by have := alike i; rewrite !ffunE.
Qed.

Corollary patterns_of_equal_rounds delta History history rounds bounds s :
  cut_count delta -> all (geq delta) bounds -> @in_rounds History history rounds (fun=> bounds) ->
  patterns_at_most runs answer s (regions n (copies s bounds) ^ rounds)%N.
Proof.
move=> counted small /(patterns_of_rounds (s := s) counted (fun=> small)).
by rewrite prod_nat_const_nat subn0.
Qed.
End Cuts.
