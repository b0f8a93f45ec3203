(** The formula that bounds the patterns of cuts: the coefficient of z^n in
    1/(1 - z) times the product of (1 + z)/(1 - (d - 1) z) over the degrees d. *)
From mathcomp Require Import all_ssreflect all_algebra zify.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** The series are cut off after z^n, which leaves that coefficient as it is. *)
Definition ones n : {poly int} := \poly_(k < n.+1) 1.
Definition rise (d k : nat) : nat := if k is j.+1 then (d * d.-1 ^ j)%N else 1%N.
Definition factor n d : {poly int} := \poly_(k < n.+1) Posz (rise d k).
Definition series n (degrees : seq nat) := ones n * \prod_(d <- degrees) factor n d.
Definition regions n degrees : nat := absz (series n degrees)`_n.

Theorem factor_series n d k : (k <= n)%N -> (factor n d * (1 - (Posz d - 1)%:P * 'X))`_k = (1 + 'X)`_k.
Proof.
move=> le_kn; rewrite mulrBr mulr1 mulrA coefB coefD coefMX coefMC !coef_poly coef1 coefX ltnS le_kn.
case: k le_kn => [|[|k]] //= le_kn; first by lia.
by rewrite ifT ?expnS; [case: d => [|d] /=; lia | lia].
Qed.

(** For each d, at most as many degrees exceed d. Equivalently: sorted, largest
    first, and padded with zeros, the list is no larger at any place. *)
Definition within (degrees bounds : seq nat) := forall d, (count (ltn d) degrees <= count (ltn d) bounds)%N.

Lemma within_trans a b c : within a b -> within b c -> within a c.
Proof. by move=> ab bc d; apply: leq_trans (ab d) (bc d). Qed.

Lemma within_cat a b a' b' : within a b -> within a' b' -> within (a ++ a') (b ++ b').
Proof. by move=> ab ab' d; rewrite !count_cat leq_add. Qed.

Lemma within_cons d e a b : (d <= e)%N -> within a b -> within (d :: a) (e :: b).
Proof. by move=> le_de ab k; have := ab k; rewrite /=; lia. Qed.

Lemma within_map (T : Type) (f g : T -> nat) s : (forall t, f t <= g t)%N -> within (map f s) (map g s).
Proof. by move=> le_fg d; rewrite !count_map; apply: sub_count => t /= /leq_trans; apply. Qed.

(** The larger degree at each place. *)
Fixpoint covering (a b : seq nat) :=
  match a, b with d :: a', e :: b' => maxn d e :: covering a' b' | [::], _ => b | _, [::] => a end.

Theorem covering_within a b : within a (covering a b) /\ within b (covering a b).
Proof.
elim: a b => [|d a IH] [|e b] /=; try by split.
have [left right] := IH b.
by split=> k /=; [move: (left k) | move: (right k)]; lia.
Qed.

Definition termwise (p q : {poly int}) := forall k, 0 <= p`_k <= q`_k.

Lemma termwise_mul p q p' q' : termwise p q -> termwise p' q' -> termwise (p * p') (q * q').
Proof.
move=> pq pq' k; rewrite !coefM; apply/andP; split; [apply: sumr_ge0 | apply: ler_sum] => j _;
  have /andP[? ?] := pq j; have /andP[? ?] := pq' (k - j)%N; [exact: mulr_ge0 | exact: ler_pmul].
Qed.

Lemma termwise_one : termwise 1 1.
Proof. by move=> k; rewrite coef1 ler0n lexx. Qed.

Lemma termwise_ones n : termwise (ones n) (ones n).
Proof. by move=> k; rewrite coef_poly; case: ifP. Qed.

Lemma factor_monotone n d e : (d <= e)%N -> termwise (factor n d) (factor n e).
Proof.
move=> le_de k; rewrite !coef_poly; case: ifP => // _; rewrite /= lez_nat.
by case: k => [|[|k]] //=; apply: leq_mul; rewrite // leq_exp2r //; lia.
Qed.

Lemma factor_zero n : factor n 0 = 1.
Proof. by apply/polyP => -[|k]; rewrite coef_poly coef1 //=; case: ifP. Qed.

Lemma product_monotone n degrees bounds :
  within degrees bounds -> termwise (\prod_(d <- degrees) factor n d) (\prod_(d <- bounds) factor n d).
Proof.
wlog ordered : degrees / sorted geq degrees => [by_sorting fits|].
  have sorting := permEl (perm_sort geq degrees); rewrite -(perm_big _ sorting).
  apply: by_sorting => [|d]; last by rewrite (permP sorting).
  by apply: sort_sorted => d e; apply: leq_total.
elim: degrees ordered bounds => [_ bounds _|d degrees IH ordered bounds fits].
  rewrite big_nil; elim: bounds => [|e bounds IH]; first by rewrite big_nil; apply: termwise_one.
  by have := termwise_mul (factor_monotone n (leq0n e)) IH; rewrite factor_zero mul1r big_cons.
have {}IH := IH (path_sorted ordered); rewrite big_cons.
case: d ordered fits => [|d] ordered fits; first by rewrite factor_zero mul1r; apply: IH.
have /hasP [e in_bounds /= le_de] : has (ltn d) bounds.
  by rewrite has_count (leq_trans _ (fits d)) //= ltnSn.
rewrite (perm_big _ (perm_to_rem in_bounds)) big_cons.
apply: termwise_mul (factor_monotone _ le_de) (IH _ _) => k; have [le_kd|lt_dk] := leqP k d.
  by have := fits k; rewrite (permP (perm_to_rem in_bounds)) /=; lia.
rewrite (@eq_in_count _ _ pred0) ?count_pred0 // => j.
by move/(allP (order_path_min (rev_trans leq_trans) ordered)) => /=; lia.
Qed.

Lemma series_monotone n degrees bounds : within degrees bounds -> termwise (series n degrees) (series n bounds).
Proof. by move/(product_monotone n); apply: termwise_mul (termwise_ones n). Qed.

Lemma regionsE n degrees : Posz (regions n degrees) = (series n degrees)`_n.
Proof. by have /andP[/gez0_abs] := @series_monotone n degrees _ (fun=> leqnn _) n. Qed.

(** The count rises with each degree and each cut, in whatever order they stand. *)
Theorem regions_monotone n degrees bounds : within degrees bounds -> (regions n degrees <= regions n bounds)%N.
Proof. by move=> /(series_monotone n) /(_ n) /andP[_]; rewrite -!regionsE. Qed.

Lemma series_cons n d degrees : series n (d :: degrees) = series n degrees * factor n d.
Proof. by rewrite /series big_cons mulrCA mulrC. Qed.

Lemma series_constant n degrees : (series n degrees)`_0 = 1.
Proof.
elim: degrees => [|d degrees IH]; first by rewrite /series big_nil mulr1 coef_poly.
by rewrite series_cons coefM big_ord1 IH coef_poly.
Qed.

Theorem regions_no_parameter degrees : regions 0 degrees = 1%N.
Proof. by rewrite /regions series_constant. Qed.

Theorem regions_one_parameter degrees : regions 1 degrees = (sumn degrees).+1.
Proof.
apply/eqP; rewrite -eqz_nat regionsE; apply/eqP.
elim: degrees => [|d degrees IH]; first by rewrite /series big_nil mulr1 coef_poly.
by rewrite series_cons coefM big_ord_recl big_ord1 /= IH series_constant !coef_poly /=; lia.
Qed.

(** The regions of c hyperplanes in general position. *)
Theorem regions_degree_one n c : regions n (nseq c 1%N) = (\sum_(j < n.+1) 'C(c, j))%N.
Proof.
case: n => [|n]; first by rewrite regions_no_parameter big_ord1 bin0.
have linear : factor n.+1 1 = 1 + 'X.
  by apply/polyP => -[|[|k]]; rewrite coef_poly coefD coef1 coefX //= exp0n //; case: ifP.
suff all k : (k <= n.+1)%N -> (series n.+1 (nseq c 1%N))`_k = Posz (\sum_(j < k.+1) 'C(c, j))%N.
  by rewrite /regions all.
elim: c k => [|c IH] k le_kn.
  by rewrite /series big_nil mulr1 coef_poly ltnS le_kn big_ord_recl big1.
rewrite /= series_cons linear mulrDr mulr1 coefD coefMX IH //.
case: k le_kn => [|k] le_kn /=; first by rewrite !big_ord1 !bin0.
rewrite (IH _ (ltnW le_kn)) -PoszD; congr Posz.
by rewrite (big_ord_recl k.+1) [RHS]big_ord_recl !bin0 -addnA -big_split.
Qed.

(** So one cut of degree 1 gives a dimension of at most n. *)
Theorem regions_half_space n : (regions n (nseq n.+1 1%N) < 2 ^ n.+1)%N.
Proof.
rewrite regions_degree_one -[2%N]/(1 + 1)%N Pascal [X in (_ < X)%N]big_ord_recr /=.
rewrite binn !exp1n addn1 ltnS; apply: leq_sum => j _.
by rewrite !exp1n !muln1.
Qed.

Section Estimate.
Variables (R : realFieldType) (z : R).
Hypothesis z_ge0 : 0 <= z.
Let at_z (p : {poly int}) := (map_poly intr p).[z].

Lemma at_z_poly m (c : nat -> int) : at_z (\poly_(k < m) c k) = \sum_(k < m) (c k)%:~R * z ^+ k.
Proof.
rewrite /at_z poly_def rmorph_sum horner_sum; apply: eq_bigr => k _.
by rewrite /= map_polyZ map_polyXn hornerZ hornerXn.
Qed.

Lemma term_le_sum p q k : termwise p q -> 0 <= (p`_k)%:~R * z ^+ k <= at_z p.
Proof.
move=> pq; have ge0 j : 0 <= (p`_j)%:~R * z ^+ j.
  by rewrite mulr_ge0 ?exprn_ge0 // ler0z; have /andP[] := pq j.
rewrite ge0 /= -{2}[p]coefK at_z_poly; have [inside|outside] := ltnP k (size p).
  by rewrite (bigD1 (Ordinal inside)) //= ler_addl sumr_ge0.
by rewrite nth_default // mul0r sumr_ge0.
Qed.

Lemma geometric (x : R) m : 0 <= x -> x < 1 -> \sum_(k < m) x ^+ k <= (1 - x)^-1.
Proof.
move=> ge0 lt1; rewrite -[X in _ <= X]mulr1 ler_pdivl_mull ?subr_gt0 //.
by rewrite -opprB mulNr -subrX1 opprB ler_subl_addr ler_addl exprn_ge0.
Qed.

Lemma factor_estimate n d : (d%:R - 1) * z < 1 -> at_z (factor n d) <= (1 + z) / (1 - (d%:R - 1) * z).
Proof.
case: d => [|d]; last rewrite -addn1 natrD addrK addn1.
  move=> _; rewrite factor_zero /at_z rmorph1 hornerC sub0r mulN1r opprK divff //.
  by rewrite gt_eqF // ltr_paddr // ltr01.
move=> lt1; rewrite at_z_poly big_ord_recl /= mulr1.
have -> : 1 + z = 1 - d%:R * z + d.+1%:R * z by rewrite -addn1 natrD mulrDl mul1r addrA subrK.
rewrite mulrDl divff ?ler_add2l; last by rewrite subr_eq0 gt_eqF.
under eq_bigr do rewrite -pmulrn natrM natrX exprS mulrACA -exprMn.
by rewrite -mulr_sumr ler_wpmul2l ?geometric ?mulr_ge0 ?ler0n.
Qed.

(** B is at most F(z)/z^n wherever F converges, which needs z < 1 too. *)
Theorem regions_estimate n degrees :
  z < 1 -> (forall d, d \in degrees -> (d%:R - 1) * z < 1) ->
  (regions n degrees)%:R * z ^+ n <= (1 - z)^-1 * \prod_(d <- degrees) ((1 + z) / (1 - (d%:R - 1) * z)).
Proof.
move=> lt1 converges; have positive ds := @series_monotone n ds _ (fun=> leqnn _).
have ge0 p q : termwise p q -> 0 <= at_z p by move/(term_le_sum 0) => /andP[]; apply: le_trans.
have /andP[_] := term_le_sum n (positive degrees); rewrite -regionsE => /le_trans; apply.
elim: degrees converges => [_|d degrees IH converges].
  rewrite /series !big_nil !mulr1 at_z_poly; under eq_bigr do rewrite mul1r.
  exact: geometric.
rewrite series_cons big_cons mulrCA [X in _ <= X]mulrC /at_z rmorphM hornerM.
apply: ler_pmul (ge0 _ _ (positive _)) (ge0 _ _ (factor_monotone _ (leqnn _))) _ _.
  by apply: IH => e in_degrees; rewrite converges // inE in_degrees orbT.
by rewrite factor_estimate // converges ?mem_head.
Qed.
End Estimate.
