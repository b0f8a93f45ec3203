(** The count of patterns holds for cuts of degree 1, in any number of parameters.
    No n + 1 of them take all replies, and Sauer's lemma does the rest. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Regions Patterns.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.

Section Sauer.
Variables (Point : finType) (bit : Point -> nat -> bool).

Definition takes_all (S : {set Point}) (places : seq nat) :=
  forall label : nat -> bool, exists2 a, a \in S & {in places, bit a =1 label}.

Lemma sauer c n (S : {set Point}) :
  {in S &, forall a b, (forall i, i < c -> bit a i = bit b i) -> a = b} ->
  (forall places, uniq places -> all (gtn c) places -> takes_all S places -> size places < n) ->
  #|S| <= \sum_(j < n) 'C(c, j).
Proof.
have none (U : {set Point}) most : (takes_all U [::] -> false) -> #|U| <= most.
  have [->|[a aU] never] := set_0Vmem U; first by rewrite cards0.
  by suff: false by []; apply: never => label; exists a.
elim: c n S => [|c IH] [|n] S distinct few; try exact/none/(few [::]).
  by rewrite big_ord_recl (leq_trans _ (leq_addr _ _)) //; apply/card_le1_eqP => a b aS bS; apply: distinct.
pose twin a b := ~~ bit b c && [forall i : 'I_c, bit a i == bit b i].
pose doubled := [set a | bit a c && [exists b in S, twin a b]].
have extend a b : (forall i, i < c -> bit a i = bit b i) -> bit a c = bit b c ->
    forall i, i < c.+1 -> bit a i = bit b i.
  by move=> early last i; rewrite ltnS leq_eqVlt => /orP[/eqP ->|/early].
have weaken places : all (gtn c) places -> all (gtn c.+1) places by apply: sub_all => i /ltnW.
have -> : \sum_(j < n.+1) 'C(c.+1, j) = \sum_(j < n) 'C(c, j) + \sum_(j < n.+1) 'C(c, j).
  by rewrite !big_ord_recl !bin0 addnCA [X in _ = _ + X]addnC -big_split.
rewrite -(cardsID doubled); apply: leq_add; apply: IH.
- move=> a b; rewrite !inE => /and3P[aS a1 _] /and3P[bS b1 _] early.
  by apply/distinct/extend; rewrite // a1 b1.
- move=> places unique early all_labels; apply: (few (c :: places)); rewrite /= ?ltnSn ?weaken //.
    by rewrite unique andbT; apply/negP => /(allP early); rewrite /= ltnn.
  move=> label; have [a] := all_labels label.
  rewrite !inE => /and3P[aS a1 /existsP[b /and3P[bS /negPf b0 /forallP alike]]] fits.
  case last: (label c); first by exists a => // i; rewrite inE => /orP[/eqP ->|/fits //]; rewrite last.
  exists b => // i; rewrite inE => /orP[/eqP ->|placed]; first by rewrite last.
  by rewrite -fits //; apply/esym/eqP/(alike (Ordinal (allP early _ placed))).
- move=> a b; wlog le_ab : a b / bit b c <= bit a c => [ordered aS bS early|].
    by case/orP: (leq_total (bit b c) (bit a c)) => /ordered; [apply | move=> -> // i /early].
  rewrite !inE => /andP[single aS] /andP[_ bS] early; apply/distinct/extend => //.
  case: (bit a c) le_ab single; case last: (bit b c) => //= _ /existsP[]; exists b.
  by rewrite bS /twin last; apply/forallP => i; rewrite early.
move=> places unique /weaken early all_labels; apply: few => // label.
by have [a /setDP[]] := all_labels label; exists a.
Qed.
End Sauer.

Local Open Scope ring_scope.

Section Hyperplanes.
Variables (R : realFieldType) (n : nat).

Lemma affine_value (p : {mpoly R[n]}) a : (degree p <= 1)%N -> p.@[a] = \sum_j p@_U_(j) * a j + p@_0.
Proof.
move=> linear; suff {1}-> : p = \sum_j p@_U_(j) *: 'X_j + (p@_0)%:MP.
  by rewrite mevalD mevalC raddf_sum /=; under eq_bigr do rewrite mevalZ mevalXU.
apply/mpolyP => t; rewrite mcoeffD mcoeffC raddf_sum /=; under eq_bigr do rewrite mcoeffZ mcoeffX.
have [/mdeg1P[j /eqP ->]|not_linear] := boolP (mdeg t == 1%N).
  rewrite mnm1_eq0 mulr0 addr0 (bigD1 j) //= eqxx mulr1 big1 ?addr0 // => i /negPf other.
  by rewrite eq_mnm1 other mulr0.
rewrite big1 ?add0r => [|j _]; last by case: (_ =P t) not_linear => [<-|]; rewrite ?mdeg1 ?mulr0.
have [->|not_constant] := eqVneq t 0%MM; rewrite ?mulr1 // mulr0; apply: contraNeq not_linear.
rewrite -mcoeff_msupp => /msize_mdeg_lt; move: linear; rewrite degree_leE => le2 /leq_trans /(_ le2).
by rewrite ltnS leq_eqVlt ltnS leqn0 mdeg_eq0 (negPf not_constant) orbF.
Qed.

(** More than n linear parts are dependent, so some sum of their changes is 0. *)
Lemma some_replies_missing m (c : 'I_m -> cut R n) :
  (n < m)%N -> (forall i, degree (c i).1 <= 1)%N ->
  exists label : 'I_m -> bool, forall a b,
    (forall i, reply a (c i) = label i) -> ~ (forall i, reply b (c i) = ~~ label i).
Proof.
move=> many linear; pose slopes := \matrix_(i, j) (c i).1@_U_(j).
have /rowV0Pn [w /sub_kermxP dependent /rV0Pn [i0 nonzero]] : kermx slopes != 0.
  by rewrite -mxrank_eq0 mxrank_ker subn_eq0 -ltnNge (leq_ltn_trans (rank_leq_col _)).
exists (fun i => 0 < w 0 i) => a b at_a at_b; pose change i := w 0 i * ((c i).1.@[a] - (c i).1.@[b]).
have rises i : w 0 i != 0 -> 0 < change i.
  have apart d e : reply d (c i) -> ~~ reply e (c i) -> (c i).1.@[e] < (c i).1.@[d].
    rewrite /reply; case: (c i).2; rewrite -?leNgt -?ltNge => above below.
      exact: le_lt_trans above.
    exact: lt_le_trans above.
  have := apart a b; have := apart b a; rewrite at_a at_b /change.
  case: (ltrgt0P (w 0 i)) => // sign down up _; first by rewrite pmulr_rgt0 // subr_gt0 up.
  by rewrite nmulr_rgt0 // subr_lt0 down.
have : 0 < \sum_i change i.
  rewrite (bigD1 i0) //= ltr_paddr ?rises // sumr_ge0 // => i _.
  by have [zero|/rises /ltW //] := eqVneq (w 0 i) 0; rewrite /change zero mul0r.
suff -> : \sum_i change i = (w *m (slopes *m \col_j (a j - b j))) 0 0 by rewrite mulmxA dependent mul0mx mxE ltxx.
rewrite mxE; apply: eq_bigr => i _; congr (_ * _).
rewrite !affine_value // opprD addrACA subrr addr0 -sumrB mxE; apply: eq_bigr => j _.
by rewrite !mxE mulrBr.
Qed.

Theorem cut_count_linear : cut_count R n 1.
Proof.
move=> cuts Point point /allP linear distinct; pose varying := [seq c <- cuts | degree (c : cut R n).1 == 1%N].
have fits : within (nseq (size varying) 1%N) (degrees cuts).
  move=> d; rewrite count_nseq size_filter count_map; case: d => [|d] //=; rewrite mul1n.
  by apply: sub_count => c /= /eqP ->.
apply: leq_trans (regions_monotone n fits); rewrite regions_degree_one -cardsT.
pose nth_cut := nth ((0, true) : cut R n) varying.
apply: (@sauer _ (fun a i => reply (point a) (nth_cut i))) => [a b _ _ same|places unique /allP early all_labels].
  apply/distinct/eq_in_map => c in_cuts; have /linear /= := map_f (fun c : cut R n => degree c.1) in_cuts.
  rewrite leq_eqVlt ltnS leqn0 => /orP[one|/eqP /degree0_constant flat]; last by rewrite /reply flat !mevalC.
  by have /(nthP (0, true)) [i /same + <-] : c \in varying by rewrite mem_filter one.
rewrite ltnNge; apply/negP => many; pose place (i : 'I_(size places)) := nth 0%N places i.
have [i|label missing] := @some_replies_missing _ (nth_cut \o place) many.
  by have /(mem_nth (0, true)) := early _ (mem_nth 0%N (ltn_ord i)); rewrite mem_filter => /andP[/eqP ->].
have realised (wanted : 'I_(size places) -> bool) : exists a, forall i, reply a (nth_cut (place i)) = wanted i.
  have [a _ fit] := all_labels (fun k => oapp wanted false (insub (index k places))).
  by exists (point a) => i; rewrite fit ?mem_nth // index_uniq // valK.
by have [[a at_a] [b]] := (realised label, realised (negb \o label)); apply: missing at_a.
Qed.
End Hyperplanes.
